package page

import (
	"html/template"
	"reflect"

	"github.com/dustin/go-humanize"

	"example.com/gg/internal/registry"
)

// helpers are the functions that every template has.
func helpers() template.FuncMap {
	return template.FuncMap{
		"code": func(language, source string) template.HTML { return Code{Language: language, Source: source}.HTML() },
		"listing": func(language, source string, marked int) template.HTML {
			return Code{Language: language, Source: source, Numbers: true, Marked: marked}.HTML()
		},
		"prose":        func(text string) template.HTML { return Prose("", text) },
		"proseIn":      Prose,
		"inline":       Inline,
		"languages":    registry.All,
		"languageName": LanguageName,
		"comma":        func(n any) string { return humanize.Comma(integer(n)) },
		"plural": func(n any, noun string) string {
			if integer(n) != 1 {
				noun += "s"
			}
			return humanize.Comma(integer(n)) + " " + noun
		},
	}
}

// LanguageName is what a person calls an arm, or the id itself if this gg has no such arm.
func LanguageName(id string) string {
	if arm, err := registry.Lookup(id); err == nil {
		return arm.Name
	}
	return id
}

// integer takes a number of any type. A template reports its panic at anything else as an error.
func integer(n any) int64 {
	return reflect.Indirect(reflect.ValueOf(n)).Convert(reflect.TypeFor[int64]()).Int()
}
