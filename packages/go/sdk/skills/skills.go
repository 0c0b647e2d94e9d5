// Package skills takes up the instructions and code that were prepared for a kind of work.
package skills

import "gg/internal/wire"

// ReadSkill puts a skill's instructions in your context for good, and loads its code.
//
// If it has a module, you are shown its functions. For a skill named `csv-tools`, later programs write
// `import "lib/csvtools"`. If it has an on-use script, that runs after your program, on every read.
//
// It returns the instructions, which you need not open as a view. If the code does not compile, the errors follow them.
// It fails with [core.NotFound] if there is no such skill, and the message lists those that there are.
//
// Parameters:
//   - name: The skill's name, as it was listed to you.
//
//gg:operation skills.read_skill
func ReadSkill(name string) (string, error) { return wire.SkillsReadSkill(name) }
