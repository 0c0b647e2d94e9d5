// Package skills is the host side of the skills module.
package skills

import (
	"context"
	"slices"

	"golang.org/x/text/unicode/norm"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/sdk/code"
)

// Skill is something that an agent can read, with its code in the agent's own language.
type Skill struct {
	Name, Description, Body string
	// Module, Extension and OnUse are as in code.Code.
	Module, Extension, OnUse string
	// WriteOnUse, if set, supplies OnUse when the skill is read.
	WriteOnUse func() (string, error)
	// Folder is where programs find the files that come with the skill, if any do.
	Folder string
}

// Set is the skills that a profile offers, in the order in which they are presented.
type Set struct {
	Skills []Skill
	// Folders are those of the skills' folders that lie outside the workspace.
	Folders []string
	// Problems say why other skills were left out, each with its file.
	Problems []error
}

// Warnings are the problems, for a person whose run goes on.
func (s *Set) Warnings() (warnings []string) {
	for _, problem := range s.Problems {
		warnings = append(warnings, "a skill is left out: "+problem.Error())
	}
	return warnings
}

// Skills is not safe for concurrent use.
type Skills struct {
	set    *Set
	loader code.Loader
	// used holds what each skill that has been read came to, as it was then.
	used *journal.Map[string]
}

// New returns one agent's skills, with those that the journal says it has used.
func New(j *journal.Journal, set *Set, loader code.Loader) *Skills {
	return &Skills{set: set, loader: loader, used: journal.NewMap[string](j, "skills")}
}

// ReadSkill returns a skill's body, pins it and loads its code. If that does not compile, the diagnostics follow the body.
func (s *Skills) ReadSkill(ctx context.Context, name string) (string, error) {
	i := slices.IndexFunc(s.set.Skills, func(skill Skill) bool { return skill.Name == norm.NFC.String(name) })
	if i < 0 {
		return "", s.errNoSkill(name)
	}
	skill := s.set.Skills[i]
	if skill.WriteOnUse != nil {
		var err error
		if skill.OnUse, err = skill.WriteOnUse(); err != nil {
			return "", err
		}
	}
	diagnostics, err := s.loader.Use(ctx, code.Code{
		Owner: "skill:" + skill.Name, Name: skill.Name, Module: skill.Module, Extension: skill.Extension, OnUse: skill.OnUse,
	})
	if err != nil {
		return "", err
	}
	// The diagnostics are pinned too, since a program has no reason to show what is pinned anyway.
	text := code.Append(skill.Body+whereFilesAre(skill.Folder), diagnostics)
	if pinned, _ := s.used.Get(skill.Name); pinned != text {
		s.used.Set(skill.Name, text)
	}
	return text, nil
}

// Pinned returns the name and body of each skill that has been read.
func (s *Skills) Pinned() (pinned []Skill) {
	for name, body := range s.used.All() {
		pinned = append(pinned, Skill{Name: name, Body: body})
	}
	return pinned
}
