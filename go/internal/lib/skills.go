package lib

import (
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/skills"
)

// ReadSkills returns the skills that a profile offers. Its error refuses the launch.
func ReadSkills(settings skills.Settings, workspace string, arm *language.Registered, grants operation.Grants) (*skills.Set, error) {
	return &skills.Set{}, nil
}
