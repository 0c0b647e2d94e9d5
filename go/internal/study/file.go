package study

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/study/task"
	"example.com/gg/internal/study/trial"
)

const (
	// fileVersion is that of a study's file.
	fileVersion = 1
	// maxName bounds a study's name and a model's label, in bytes.
	maxName = 200
)

// file is a study as a person writes it. The tags are those of package config.
type file struct {
	Version   int           `json:"version" min:"1"`
	Name      string        `json:"name"`
	Tasks     []string      `json:"tasks"`
	Languages []string      `json:"languages"`
	Control   bool          `json:"control"`
	Models    []fileModel   `json:"models" short:"name"`
	Repeats   int           `json:"repeats" min:"1" max:"100000"`
	MaxCost   float64       `json:"maxCost" min:"0"`
	Scripted  bool          `json:"scripted"`
	Agent     config.Config `json:"agent"`
}

// fileModel is an item of `models`.
type fileModel struct {
	model.Settings
	// Label tells apart two items that name the same model.
	Label string `json:"label"`
}

// SetDefaults implements config.Defaulter.
func (m *fileModel) SetDefaults() { m.Settings = config.Default().Model }

// studyOwned are the keys of gg.yaml that a study sets for each trial, with what to write in their place.
var studyOwned = map[string]string{
	"version":  "the study's own version is at the top level",
	"language": "list the languages under languages",
	"model":    "list the models under models",
	"profiles": "every agent of a trial has the same language, model and settings",
}

// reader is a study's file on its way to being a Plan. Each of its methods notes problems in the Document, and goes on.
type reader struct {
	*config.Document
	file
	// folder is what relative paths count from.
	folder string
}

func read(path string) (*reader, error) {
	r := &reader{folder: filepath.Dir(path)}
	base := filepath.Base(path)
	r.file = file{Version: fileVersion, Name: strings.TrimSuffix(base, filepath.Ext(base)), Control: true, Repeats: 1, Agent: *config.Default()}
	r.Agent.SDKOnly = true
	for _, arm := range registry.All() {
		r.Languages = append(r.Languages, arm.ID)
	}
	var err error
	if r.Document, err = config.Decode(path, &r.file); err != nil {
		return nil, err
	}
	if r.Name = strings.TrimSpace(r.Name); !isLabel(r.Name) || strings.HasPrefix(r.Name, ".") || strings.Contains(r.Name, "/") {
		r.Refuse("name", "must serve as a folder's name: up to %d bytes on one line, with no slash and no dot in front", maxName)
	}
	for key, instead := range studyOwned {
		if r.Has("agent." + key) {
			r.Refuse("agent."+key, "a study does not take this: %s", instead)
		}
	}
	if r.Agent.Reply == config.ReplyCalls {
		r.Refuse("agent.reply", "%s is the control's mode: for the control alone, write languages: []", config.ReplyCalls)
	}
	if r.Agent.Unconfined {
		r.Refuse("agent.unconfined", "an unconfined agent could read the check")
	}
	r.Agent.Profiles = nil
	return r, r.Anchor(&r.Agent)
}

func isLabel(text string) bool {
	return text != "" && len(text) <= maxName && !strings.ContainsFunc(text, unicode.IsControl)
}

// need refuses a list that is empty, unless that is because it was refused.
func (r *reader) need(list string, length int, example string) {
	if length == 0 && !r.Refused(list) && !r.Refused(config.Item(list, 0)) && !r.Refused("") {
		r.Refuse(list, "a study needs at least one, as in %s: [%s]", list, example)
	}
}

func (r *reader) resolve(path string) string {
	return config.Anchor([]string{cmp.Or(path, ".")}, r.folder)[0]
}

// languages returns the arms' ids in the file's order, and then the control's.
func (r *reader) languages() (ids []string) {
	listsControl := false
	for i, name := range r.Languages {
		key, name := config.Item("languages", i), strings.TrimSpace(name)
		switch arm, err := registry.Lookup(name); {
		case strings.EqualFold(name, trial.Control):
			if listsControl = true; !r.Control {
				r.Refuse(key, "%s is the control, and control is false", trial.Control)
			}
		case err != nil:
			r.Refuse(key, "%v", err)
		case slices.Contains(ids, arm.ID):
			r.Refuse(key, "%s is listed twice", arm.ID)
		default:
			ids = append(ids, arm.ID)
		}
	}
	if r.Control || listsControl {
		return append(ids, trial.Control)
	}
	r.need("languages", len(r.Languages), registry.All()[0].ID)
	return ids
}

// tasks loads each folder once, however many patterns match it.
func (r *reader) tasks() (tasks []*task.Task) {
	r.need("tasks", len(r.Tasks), "tasks/*")
	byName := map[string]*task.Task{}
	for i, pattern := range r.Tasks {
		key := config.Item("tasks", i)
		folders, err := r.folders(pattern)
		if err != nil {
			r.Refuse(key, "%q %v", pattern, err)
		}
		for _, folder := range folders {
			switch t, err := task.Load(folder); {
			case err != nil:
				r.Refuse(key, "%v", err)
			case byName[t.Name] == nil:
				byName[t.Name], tasks = t, append(tasks, t)
			case byName[t.Name].Dir != t.Dir:
				r.Refuse(key, "two tasks are named %s, %s and %s: rename one folder", t.Name, byName[t.Name].Dir, t.Dir)
			}
		}
	}
	return tasks
}

var globEscaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

// folders expands a glob to the folders that it matches, but for hidden ones. Any other path stands for itself.
func (r *reader) folders(pattern string) ([]string, error) {
	if strings.TrimSpace(pattern) == "" {
		return nil, errors.New("is blank")
	}
	if _, err := os.Stat(r.resolve(pattern)); err == nil || !strings.ContainsAny(pattern, "*?[") {
		return []string{r.resolve(pattern)}, nil
	}
	matches, err := filepath.Glob(filepath.Clean(config.Anchor([]string{pattern}, globEscaper.Replace(r.folder))[0]))
	if err != nil {
		return nil, errors.New("is not a valid glob")
	}
	matches = slices.DeleteFunc(matches, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir() || strings.HasPrefix(filepath.Base(path), ".")
	})
	if len(matches) == 0 {
		return nil, errors.New("matches no folder; a path counts from the study's file")
	}
	return matches, nil
}
