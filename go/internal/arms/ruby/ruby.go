// Package ruby is the Ruby arm: a prebuilt CRuby runs each program as written. Nothing checks one beforehand.
package ruby

import (
	"fmt"
	"strings"
	"unicode"

	"example.com/gg/internal/language"
)

type arm struct{}

// New returns the Ruby arm.
func New() language.Arm { return arm{} }

func (arm) Descriptor() language.Descriptor {
	return language.Descriptor{
		ID:          "ruby",
		Name:        "Ruby",
		Separator:   "::",
		ProgramFile: "program.rb",
		Extensions:  []string{".rb"},
		Overlap:     "`f_async(...)` returns at once, so begin them all, then take each one's `value`",
		Print:       "puts",
		FileIO:      true,
		Lexicon:     lexicon,
		Modules:     moduleStyle,
		Guest:       &language.Guest{Path: "packages/ruby/guest.cwasm", Ahead: true},
	}
}

// Prepare passes on only the key of a module that the program does not name.
func (arm) Prepare(_ *language.Context, program language.Program) (language.Prepared, error) {
	prepared := language.Prepared{Source: program.Source, Explain: explain}
	for _, module := range program.Modules {
		passed := language.GuestModule{Name: module.Key}
		if strings.Contains(program.Source, module.Key) {
			passed.Source = module.Source + "\n"
		}
		prepared.Modules = append(prepared.Modules, passed)
	}
	return prepared, nil
}

// Quote writes a string in which nothing is interpolated.
func (arm) Quote(text string) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == '"', r == '\\', r == '#' && strings.IndexAny(text[i+1:], "{$@") == 0:
			out.WriteString(`\` + string(r))
		case !unicode.IsPrint(r):
			fmt.Fprintf(&out, `\u{%x}`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}
