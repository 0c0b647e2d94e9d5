package profile

import (
	"context"
	"errors"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/text/yamledit"
)

// draft is a file with the changes of a form, which are not saved yet.
type draft struct {
	// Name is the profile's, or empty for the top level. New says that the file lacks it.
	Name  string
	New   bool
	Names []string
	Form  *form
	// Problems are those that belong to no field.
	Problems []string
	Prompt   string
	// Servers says that the profile has MCP servers, which Prompt leaves out.
	Servers bool
	// Skills says that the profile has a folder of skills which Prompt leaves out.
	Skills bool
	// Reach lists the file's keys that give programs more than the workspace.
	Reach []string

	file *file
	// base gives what the file is laid over.
	base            func() (*config.Config, error)
	text, workspace string
}

// newDraft fails if gg would refuse the file as it stands.
func newDraft(f *file, base func() (*config.Config, error), workspace, name string) (*draft, error) {
	source, alone := config.Source{Path: f.path, Text: &f.text}, config.Default()
	settings, err := base()
	if err := errors.Join(err, settings.Load(source)); err != nil {
		return nil, err
	}
	if alone.Load(source) != nil {
		alone = settings // it counts on the person's defaults
	}
	d := &draft{Name: name, Names: slices.Sorted(maps.Keys(alone.Profiles)), file: f, base: base, text: f.text, workspace: workspace}
	d.Reach = d.reach(alone)
	// A new profile starts as the top level.
	d.New = name != "" && settings.Use(name) != nil
	d.Form, err = newForm(settings, name == "")
	return d, err
}

func (d *draft) reach(settings *config.Config) (keys []string) {
	var servers, skills bool
	for _, p := range settings.All() {
		servers, skills = servers || p.MCPConfig != "", skills || d.outside(p.Skills.Dir)
	}
	for key, set := range map[string]bool{
		"allowHosts": len(settings.AllowHosts) > 0, "commandMemoryBytes": settings.CommandMemoryBytes > 0, "commandProcesses": settings.CommandProcesses > 0,
		"allowNetwork": settings.AllowNetwork, "allowPaths": len(settings.AllowPaths) > 0, "mcpConfig": servers,
		"skills.dir": skills, "unconfined": settings.Unconfined,
	} {
		if set {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// outside judges a folder of skills by its spelling, since their reader follows no link out of the workspace.
func (d *draft) outside(dir string) bool {
	relative, err := filepath.Rel(d.workspace, dir)
	return dir != "" && (err != nil || !filepath.IsLocal(relative))
}

// apply makes the changes that were sent, and then judges the text as gg will.
func (d *draft) apply(ctx context.Context, sent url.Values) {
	d.Form.fill(sent)
	edits, err := d.Form.edits()
	d.note(err)
	if d.New && len(edits) == 0 {
		d.set(d.section(), yamledit.Section)
	}
	for _, e := range edits {
		d.set(append(d.section(), e.key), e.value)
	}
	settings, err := d.base()
	d.note(err)
	if d.note(settings.Load(config.Source{Path: d.file.path, Text: &d.text, Profile: d.Name})); d.Valid() {
		d.note(d.writePrompt(ctx, settings))
	}
}

func (d *draft) section() []string {
	if d.Name == "" {
		return nil
	}
	return []string{"profiles", d.Name}
}

func (d *draft) set(path []string, value any) {
	text, err := yamledit.Set(d.text, path, value)
	if err == nil {
		_, err = d.file.encode(text)
	}
	if err != nil {
		d.note(&config.Problem{File: d.file.path, Key: strings.Join(path, "."), Text: err.Error()})
		return
	}
	d.text = text
}

// writePrompt drops what a preview must not act on, since it runs at every change and the file may not be the user's own.
func (d *draft) writePrompt(ctx context.Context, settings *config.Config) error {
	// The root agent's profile comes last, so it is the one that the draft describes.
	settings.Change(func(p *config.Profile, _ config.Inherits) {
		d.Servers, p.MCPConfig = p.MCPConfig != "", ""
		if d.Skills = !d.file.named && d.outside(p.Skills.Dir); d.Skills {
			p.Skills.Dir = ""
		}
	})
	preview, err := agent.NewPreview(ctx, d.workspace, settings, agent.Options{})
	d.Prompt = preview.System
	return err
}

// note puts each of an error's problems beside its field, if it has one.
func (d *draft) note(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, inner := range joined.Unwrap() {
			d.note(inner)
		}
		return
	}
	if problem, ok := errors.AsType[*config.Problem](err); ok {
		for _, f := range d.Form.fields() {
			if problem.Key == strings.Join(append(d.section(), f.Key), ".") {
				f.Problems = append(f.Problems, problem.Text)
				return
			}
		}
	}
	if err != nil {
		d.Problems = append(d.Problems, err.Error())
	}
}

// Valid reports whether gg would take the draft.
func (d *draft) Valid() bool { return len(d.Problems) == 0 && len(d.Refused()) == 0 }

// Refused lists the fields that have a problem.
func (d *draft) Refused() []*field {
	return slices.DeleteFunc(d.Form.fields(), func(f *field) bool { return len(f.Problems) == 0 })
}

// Changed reports whether there is anything to save.
func (d *draft) Changed() bool { return d.text != d.file.text }

// line is a line of the draft's text.
type line struct {
	Text    string
	Changed bool
}

// Lines marks those that the file does not have.
func (d *draft) Lines() (all []line) {
	old := map[string]int{}
	for text := range strings.Lines(d.file.text) {
		old[strings.TrimRight(text, "\r\n")]++
	}
	for text := range strings.Lines(d.text) {
		text = strings.TrimRight(text, "\r\n")
		old[text]--
		all = append(all, line{text, old[text] < 0})
	}
	return all
}
