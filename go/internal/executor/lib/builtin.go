package lib

import (
	"cmp"
	"slices"
	"sync"

	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sdk/skills"
)

// families names the built-in skills that do not go by their module's id.
var families = map[string]string{"files": "filesystem", "board": "project", "memories": "memory"}

// builtIns returns a skill for each module with a granted operation. Its script is written when it is first read.
func builtIns(arm *language.Registered, grants operation.Grants) (all []skills.Skill) {
	var modules []string
	for _, row := range operation.Table {
		if grants.Allows(row.ID) && !slices.Contains(modules, row.Module()) {
			modules = append(modules, row.Module())
		}
	}
	for _, module := range modules {
		all = append(all, skills.Skill{
			Name: "gg-" + cmp.Or(families[module], module), Description: builtInDescription(module),
			WriteOnUse: sync.OnceValues(func() (string, error) {
				var keys []string
				for _, f := range arm.Catalogue().Functions {
					if f.Module == module && f.AliasOf == "" && grants.Allows(f.Operation) {
						keys = append(keys, f.FQN)
					}
				}
				return arm.DocsProgram(keys)
			}),
		})
	}
	return all
}
