package results

import (
	"encoding/json"
	"time"

	"example.com/gg/internal/model"
)

// Version is that of the manifest's format, and of the folder's layout.
const Version = 1

// Manifest says what a study ran, and with what. It is a stored format.
type Manifest struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	// GG is the version of gg that began the study, and ResumedBy has any other that went on with it.
	GG        string    `json:"gg"`
	ResumedBy []string  `json:"resumedBy,omitempty"`
	Started   time.Time `json:"started"`
	// Scripted is true if any model's replies are scripted.
	Scripted  bool       `json:"scripted"`
	Tasks     []Task     `json:"tasks"`
	Languages []Language `json:"languages"`
	Models    []Model    `json:"models"`
	Repeats   int        `json:"repeats"`
	// MaxCost is the ceiling that was last in force, or 0 for none.
	MaxCost float64 `json:"maxCost,omitempty"`
	// Agent is the settings that all trials share, with every default filled in.
	Agent json.RawMessage `json:"agent"`
	// Upgrades are the times that the study went on under a gg that tells a model something else.
	Upgrades []Upgrade `json:"upgrades,omitempty"`
}

// Upgrade is what changed After so many trials had finished.
type Upgrade struct {
	After   int      `json:"after"`
	Changes []string `json:"changes"`
}

// Task is one of a study's tasks.
type Task struct {
	Name   string `json:"name"`
	Digest string `json:"digest"`
}

// Language is an arm, or the control.
type Language struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Toolchain gives the version of each tool that prepares or runs a program.
	Toolchain map[string]string `json:"toolchain,omitempty"`
	// Catalogue is the digest of the arm's catalogue, or of the control's tools.
	Catalogue string `json:"catalogue,omitempty"`
	// Prompts holds the digest of the system prompt, by model label.
	Prompts map[string]string `json:"prompts"`
}

// Model is one of a study's models.
type Model struct {
	// Label is the model's name in results.
	Label    string         `json:"label"`
	Scripted bool           `json:"scripted"`
	Settings model.Settings `json:"settings"`
	// Recordings holds, for a replay, the digest of each recording by TASK/LANGUAGE.
	Recordings map[string]string `json:"recordings,omitempty"`
}

// Planned is how many trials the study has, finished or not.
func (m *Manifest) Planned() int {
	return len(m.Tasks) * len(m.Languages) * len(m.Models) * m.Repeats
}
