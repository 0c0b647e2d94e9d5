package trial

import (
	"errors"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/operation"
)

// CheckSkills returns an error if the trial's agent would lack one of its skills in a workspace. A run goes on without
// such a skill, but a trial would then measure another agent than the study describes. Whatever else is wrong with the
// settings is left for the launch to refuse.
func (s Spec) CheckSkills(workspace string) error {
	settings, err := s.settings()
	if err != nil {
		return nil
	}
	problems := []error{skillProblems(settings.Profile, workspace)}
	for _, profile := range settings.Profiles {
		problems = append(problems, skillProblems(profile, workspace))
	}
	return errors.Join(problems...)
}

func skillProblems(settings config.Profile, workspace string) error {
	profile, err := executor.Resolve(settings, workspace, operation.Capabilities(), operation.Standard)
	if err != nil {
		return nil
	}
	return errors.Join(profile.Skills.Problems...)
}
