// Package skills is the host side of the skills module.
package skills

import (
	"context"
	"slices"
	"strings"

	"example.com/gg/internal/apierror"
	"example.com/gg/internal/code"
	"example.com/gg/internal/journal"
)

// Settings is a profile's `skills` section.
type Settings struct {
	Dir      string `json:"dir,omitempty" jsonschema:"The folder of skills. The default is .gg/skills in the workspace, if there is one."`
	BuiltIns bool   `json:"builtIns" jsonschema:"Offer a skill for each module, which opens its functions' documentation."`
}

// Skill is something that an agent can read, with its code in the agent's own language.
type Skill struct {
	Name, Description, Body string
	// Module, Extension and OnUse are as in code.Code.
	Module, Extension, OnUse string
}

// Set is the skills that a profile offers, in the order in which they are presented.
type Set struct {
	Skills []Skill
}

// Skills is not safe for concurrent use.
type Skills struct {
	set    *Set
	loader code.Loader
	// used holds the body of each skill that has been read, as it was then.
	used *journal.Map[string]
}

// New returns one agent's skills, with those that the journal says it has used.
func New(j *journal.Journal, set *Set, loader code.Loader) *Skills {
	return &Skills{set: set, loader: loader, used: journal.NewMap[string](j, "skills")}
}

// ReadSkill returns a skill's body, pins it and loads its code. If that does not compile, the diagnostics follow the body.
func (s *Skills) ReadSkill(ctx context.Context, name string) (string, error) {
	i := slices.IndexFunc(s.set.Skills, func(skill Skill) bool { return skill.Name == name })
	if i < 0 {
		return "", s.errNoSkill(name)
	}
	skill := s.set.Skills[i]
	diagnostics, err := s.loader.Use(ctx, code.Code{
		Owner: "skill:" + name, Name: name, Module: skill.Module, Extension: skill.Extension, OnUse: skill.OnUse,
	})
	if err != nil {
		return "", err
	}
	if body, _ := s.used.Get(name); body != skill.Body {
		s.used.Set(name, skill.Body)
	}
	return code.Append(skill.Body, diagnostics), nil
}

// Pinned returns the name and body of each skill that has been read.
func (s *Skills) Pinned() (pinned []Skill) {
	for name, body := range s.used.All() {
		pinned = append(pinned, Skill{Name: name, Body: body})
	}
	return pinned
}

func (s *Skills) errNoSkill(name string) error {
	var names []string
	for _, skill := range s.set.Skills {
		names = append(names, skill.Name)
	}
	if len(names) == 0 {
		return apierror.New(apierror.NotFound, "there is no skill %.200q, nor any other", name)
	}
	return apierror.New(apierror.NotFound, "there is no skill %.200q; the skills are %s", name, strings.Join(names, ", "))
}
