// Package config is all that a person can set: the file named by --config, its schema, and the checks on it.
// A run's record stores a Config, so its JSON form is a stored format.
//
// A setting is a tagged field here and a value in Default. Loading, checking and the schema follow from the tags, which field lists.
package config

import (
	"encoding/json"
	"slices"

	"example.com/gg/internal/model"
	"example.com/gg/internal/operation"
)

// Version is that of the file's format.
const Version = 1

// Config is a whole configuration, with every default filled in.
type Config struct {
	Version int `json:"version" min:"1" max:"1" jsonschema:"The version of this file's format."`
	// Profile is the root agent's.
	Profile
	Limits
	Confinement
	Board Board `json:"board" jsonschema:"The run's board of epics and issues."`
	// Profiles are complete: each began as a copy of the file's top level.
	Profiles Profiles `json:"profiles,omitempty" jsonschema:"Named profiles. Each starts as a copy of the top level."`
	// Own holds, for each profile, the keys that it does not inherit from the root agent's, such as model.name.
	Own map[string][]string `json:"-"`
	// Protected are the absolute paths that nothing may change, such as the file that --config names.
	Protected []string `json:"-"`
}

// Profiles are profiles by name.
type Profiles map[string]Profile

// UnmarshalJSON gives a stored profile the defaults of the settings that are newer than it.
func (p *Profiles) UnmarshalJSON(data []byte) error {
	var stored map[string]json.RawMessage
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	*p = Profiles{}
	for name, text := range stored {
		profile := Default().Profile
		if err := json.Unmarshal(text, &profile); err != nil {
			return err
		}
		(*p)[name] = profile
	}
	return nil
}

// Profile is what one agent is and may do.
type Profile struct {
	Description string         `json:"description,omitempty" jsonschema:"What the profile is for, as agents that have it on their roster read it."`
	Language    string         `json:"language" names:"language" jsonschema:"The id of the language that programs are written in."`
	Model       model.Settings `json:"model" short:"name" jsonschema:"The model, and how to call it."`
	// Reply is ReplyTool, ReplyText or ReplyCalls.
	Reply   string  `json:"reply" enum:"tool,text,calls" jsonschema:"How the model hands in a program: by calling a function (tool), or as its whole reply (text). Under calls it writes none, and calls each operation as a plain tool."`
	Healing Healing `json:"healing" jsonschema:"How a plain-text reply is cleaned."`
	// Printed is PrintedShown or PrintedHidden.
	Printed string `json:"printed" enum:"shown,hidden" jsonschema:"Whether the model reads what a program prints (shown), or only its views (hidden)."`

	Allow      []string `json:"allow,omitempty" names:"capability" jsonschema:"Capabilities to grant beyond the command's defaults."`
	Deny       []string `json:"deny,omitempty" names:"capability" jsonschema:"Capabilities to withhold. A denial wins."`
	Ask        []string `json:"ask,omitempty" names:"capability" askable:"" jsonschema:"Capabilities that are granted, but whose every call waits for approval. With network, so does each new host that a command wants."`
	Operations []string `json:"operations,omitzero" names:"operation" jsonschema:"If present, capabilities grant only these operations."`
	SDKOnly    bool     `json:"sdkOnly" jsonschema:"Withhold the workspace from plain file I/O."`

	ProgramLimits

	MaxTurns             int     `json:"maxTurns" label:"Turns" min:"1" jsonschema:"How many turns the agent gets."`
	MaxConsecutiveErrors int     `json:"maxConsecutiveErrors" label:"Errors in a row" min:"1" jsonschema:"How many error turns in a row stop the agent."`
	MaxErrorRate         float64 `json:"maxErrorRate,omitempty" label:"Error rate" min:"0" below:"1" jsonschema:"The share of error turns in errorRateWindow above which the agent stops."`
	ErrorRateWindow      int     `json:"errorRateWindow,omitempty" label:"Error rate window" min:"0" jsonschema:"How many of the last turns maxErrorRate looks at."`

	DocViewTypes DocViewTypes `json:"docViewTypes" jsonschema:"Which of a function's types are opened with its documentation."`
	OpeningTurn  OpeningTurn  `json:"openingTurn" jsonschema:"What the program that gg writes for a fresh window shows."`
	ReadFile     ReadFile     `json:"readFile" jsonschema:"How much a read without a limit returns."`
	Shell        Shell        `json:"shell" jsonschema:"What becomes of a command's output."`

	Tasks      Tasks      `json:"tasks" jsonschema:"The agent's private graph of work."`
	Memories   Memories   `json:"memories" jsonschema:"What the agent keeps across compactions."`
	Skills     Skills     `json:"skills" short:"dir" jsonschema:"What the agent can read and load."`
	Programs   Programs   `json:"programs" jsonschema:"The library of programs that the agent has submitted."`
	Compaction Compaction `json:"compaction" jsonschema:"What happens when the window is full."`

	MCPConfig string `json:"mcpConfig,omitempty" jsonschema:"An mcpServers file, each of whose servers becomes a module that programs can import."`

	Roster  []string `json:"roster" jsonschema:"The profiles that the agent may start, become or give an issue to. The top level is called default."`
	Machine *Machine `json:"machine,omitempty" jsonschema:"A state machine that drives the agent, whose states name the profiles that it takes."`
}

// The ways to hand in a program, and the way to do without one.
const (
	ReplyTool  = "tool"
	ReplyText  = "text"
	ReplyCalls = "calls"
)

// PlainCalls reports whether the model calls operations as plain tools, and writes no program.
func (p Profile) PlainCalls() bool { return p.Reply == ReplyCalls }

// What becomes of a program's printed output.
const (
	PrintedShown  = "shown"
	PrintedHidden = "hidden"
)

// HidesPrinted reports whether the model is kept from what a program prints.
func (p Profile) HidesPrinted() bool { return p.Printed == PrintedHidden }

// Healing switches the steps that clean a plain-text reply.
type Healing struct {
	StripFences         bool `json:"stripFences" jsonschema:"Take the program out of its one fenced block."`
	StripProse          bool `json:"stripProse" jsonschema:"Drop sentences before and after the program."`
	DropDoubledResponse bool `json:"dropDoubledResponse" jsonschema:"Drop the second half of a reply whose halves are the same."`
}

// DocViewTypes is the `docViewTypes` section.
type DocViewTypes struct {
	Return     bool `json:"return" jsonschema:"The types in its result."`
	Parameters bool `json:"parameters" jsonschema:"The types of its parameters."`
	Errors     bool `json:"errors" jsonschema:"The types that it raises."`
}

// OpeningTurn is the `openingTurn` section.
type OpeningTurn struct {
	Tree      OpeningTree `json:"tree" jsonschema:"A view of the workspace's tree."`
	Modules   []string    `json:"modules" jsonschema:"The ids of the modules whose signatures the prompt lists."`
	Functions []string    `json:"functions" jsonschema:"The ids of the operations whose documentation is opened."`
}

// OpeningTree is the `openingTurn.tree` section.
type OpeningTree struct {
	Included bool `json:"included" jsonschema:"Whether the tree is shown."`
	Depth    int  `json:"depth" min:"1" max:"10" jsonschema:"How many levels are shown."`
}

// ReadFile is the `readFile` section.
type ReadFile struct {
	Mode    string `json:"mode" enum:"unlimited,default-cap" jsonschema:"Show a file to its end (unlimited), or lineCap lines of it (default-cap)."`
	LineCap int    `json:"lineCap" min:"1" max:"1e9" jsonschema:"How many lines default-cap shows."`
}

// Shell is the `shell` section.
type Shell struct {
	Mode     string `json:"mode" enum:"inline,offload" jsonschema:"Return the end of the output (inline), or also save all of it in the run's folder (offload)."`
	MaxLines int    `json:"maxLines" min:"1" jsonschema:"How many lines offload returns."`
	MaxChars int    `json:"maxChars" min:"1" jsonschema:"How many characters offload returns."`
}

// Grants is what the profile may do, given the capabilities that its command grants by default.
func (p Profile) Grants(defaults []operation.Capability) (operation.Grants, error) {
	asked, err := operation.Parse(p.Ask, operation.Askable())
	if err != nil {
		return operation.Grants{}, err
	}
	capabilities, err := operation.Adjust(slices.Concat(defaults, asked), p.Allow, p.Deny)
	return operation.Grants{Capabilities: capabilities, Asked: asked, Operations: p.Operations, Withheld: p.Memories.Withheld(), Role: operation.Standard}, err
}

// Default is the configuration that an empty file gives.
func Default() *Config {
	return &Config{
		Version: Version,
		Profile: Profile{
			Language: defaultLanguage(), Model: model.Settings{Images: true},
			Reply: ReplyTool, Healing: Healing{StripFences: true, StripProse: true}, Printed: PrintedShown,
			ProgramLimits: DefaultProgramLimits, MaxTurns: DefaultMaxTurns, MaxConsecutiveErrors: 10,
			DocViewTypes: DocViewTypes{Return: true},
			OpeningTurn: OpeningTurn{
				Tree: OpeningTree{Included: true, Depth: 2}, Modules: []string{"files", "shell", "views", "docs"}, Functions: []string{},
			},
			ReadFile:   ReadFile{Mode: "unlimited", LineCap: 250},
			Shell:      Shell{Mode: "inline", MaxLines: 200, MaxChars: 8000},
			Tasks:      Tasks{MaxTasks: 100},
			Memories:   Memories{Strategy: Scratchpad, Scope: Isolated, MaxIndexChars: 16_384},
			Skills:     Skills{BuiltIns: true},
			Programs:   Programs{Keep: 20, IDLength: 4},
			Compaction: Compaction{Strategy: SelfSummarization, SummaryHeadroom: 0.2},
			Roster:     []string{DefaultProfile},
		},
		Limits: Limits{ModelCallTimeoutSecs: 900, ModelStreamIdleSecs: 600, MaxModelRetries: 10, MaxDepth: 3, MaxParallel: 16},
		Board:  Board{MaxEpics: 50, MaxIssues: 2000, MaxRetries: 1, MergeAgent: DefaultProfile},
	}
}
