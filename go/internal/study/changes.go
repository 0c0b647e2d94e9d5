package study

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/trial"
)

// change is a difference between the study in a folder and the one that is to go on there. An addition is none.
type change struct {
	text string
	scope
	// upgrade marks what another gg brings with it, and a study's file cannot undo.
	upgrade bool
}

// formerDefaults are the defaults of earlier releases, as a manifest holds them, and today's.
var formerDefaults = map[string][2]string{
	"agent.memories.maxResults":   {"25", "0"},
	"agent.modelStreamIdleSecs":   {"60", "600"},
	"agent.openingTurn.functions": {`["docs.search","views.open_file","views.open_text","views.open_docs_view","files.search"]`, "[]"},
	"agent.openingTurn.modules":   {`["files","shell"]`, `["files","shell","views","docs"]`},
	"agent.printed":               {"", `"shown"`},
}

// scope picks the trials that a change bears on. A zero field picks all.
type scope struct {
	task, language, model string
	afterRepeat           int
}

func (s scope) holds(r trial.Result) bool {
	return cmp.Or(s.task, r.Task) == r.Task && cmp.Or(s.language, r.Language) == r.Language &&
		cmp.Or(s.model, r.Model) == r.Model && r.Repeat > s.afterRepeat
}

type changes []change

func (c *changes) note(s scope, format string, args ...any) {
	*c = append(*c, change{text: fmt.Sprintf(format, args...), scope: s})
}

// markUpgrades marks the changes from the nth on.
func (c changes) markUpgrades(n int) {
	for i := n; i < len(c); i++ {
		c[i].upgrade = true
	}
}

// compare lists what would make the results of was unlike those of now.
func compare(was, now *results.Manifest) (changes, error) {
	var c changes
	if now.Repeats < was.Repeats {
		c.note(scope{afterRepeat: now.Repeats}, "repeats was %d, and is now %d", was.Repeats, now.Repeats)
	}
	digests := map[string]string{}
	for _, t := range now.Tasks {
		digests[t.Name] = t.Digest
	}
	for _, t := range was.Tasks {
		if digests[t.Name] == "" {
			c.note(scope{task: t.Name}, "the task %s is no longer listed", t.Name)
		} else if digests[t.Name] != t.Digest {
			c.note(scope{task: t.Name}, "the task %s has changed", t.Name)
		}
	}
	for _, language := range was.Languages {
		c.compareLanguage(language, now.Languages)
	}
	for _, m := range was.Models {
		if err := c.compareModel(m, now.Models); err != nil {
			return nil, err
		}
	}
	// A setting that is newer than the folder had its default there.
	agent := config.Default()
	if err := json.Unmarshal(was.Agent, agent); err != nil {
		return nil, err
	}
	stored, err := sharedSettings(agent)
	if err != nil {
		return nil, err
	}
	return c, c.compareJSON(scope{}, "agent.", stored, now.Agent)
}

func (c *changes) compareLanguage(was results.Language, all []results.Language) {
	s := scope{language: was.ID}
	i := slices.IndexFunc(all, func(l results.Language) bool { return l.ID == was.ID })
	if i < 0 {
		c.note(s, "the language %s is no longer listed", was.ID)
		return
	}
	now, before := all[i], len(*c)
	if was.Catalogue != now.Catalogue {
		c.note(s, "the catalogue of %s has changed", was.ID)
	}
	c.compareValues(s, "the toolchain of "+was.ID+": ", was.Toolchain, now.Toolchain)
	for _, label := range slices.Sorted(maps.Keys(was.Prompts)) {
		if digest, kept := now.Prompts[label]; kept && digest != was.Prompts[label] {
			c.note(scope{language: was.ID, model: label}, "the system prompt of %s has changed", was.ID)
		}
	}
	c.markUpgrades(before)
}

func (c *changes) compareModel(was results.Model, all []results.Model) error {
	s := scope{model: was.Label}
	i := slices.IndexFunc(all, func(m results.Model) bool { return m.Label == was.Label })
	if i < 0 {
		c.note(s, "the model %s is no longer listed", was.Label)
		return nil
	}
	now := all[i]
	if was.Scripted != now.Scripted {
		c.note(s, "scripted was %t, and is now %t", was.Scripted, now.Scripted)
	}
	for _, key := range slices.Sorted(maps.Keys(was.Recordings)) {
		if digest, kept := now.Recordings[key]; kept && digest != was.Recordings[key] {
			task, language, _ := strings.Cut(key, "/")
			c.note(scope{task: task, language: language, model: was.Label}, "the recording %s of %s has changed", key, was.Label)
		}
	}
	return c.compareJSON(s, "the model "+was.Label+": ", was.Settings, now.Settings)
}

// compareJSON names each setting that differs, by its path.
func (c *changes) compareJSON(s scope, lead string, was, now any) error {
	var values [2]map[string]string
	for i, settings := range []any{was, now} {
		data, err := json.Marshal(settings)
		if err != nil {
			return err
		}
		values[i] = map[string]string{}
		flatten(values[i], "", data)
	}
	c.compareValues(s, lead, values[0], values[1])
	return nil
}

func flatten(into map[string]string, path string, value json.RawMessage) {
	var section map[string]json.RawMessage
	if !bytes.HasPrefix(value, []byte("{")) || json.Unmarshal(value, &section) != nil {
		into[strings.TrimPrefix(path, ".")] = string(value)
	}
	for key, inner := range section {
		flatten(into, path+"."+key, inner)
	}
}

func (c *changes) compareValues(s scope, lead string, was, now map[string]string) {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(now))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if was[key] != now[key] {
			c.note(s, "%s%s was %s, and is now %s", lead, key, cmp.Or(was[key], "not set"), cmp.Or(now[key], "not set"))
			if formerDefaults[lead+key] == [2]string{was[key], now[key]} {
				c.markUpgrades(len(*c) - 1)
			}
		}
	}
}
