package skills

import (
	"strings"

	"example.com/gg/internal/operation/apierror"
)

func whereFilesAre(folder string) string {
	if folder == "" {
		return ""
	}
	return "\n\nThis skill's own files, which its relative paths name, are in " + folder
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
