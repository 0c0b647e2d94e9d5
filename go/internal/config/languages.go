package config

import (
	"slices"
	"strings"
)

// language is all that a setting needs to know of an arm.
type language struct{ id, name string }

var languages []language

// RegisterLanguage lets a setting name an arm. Package registry calls it as gg starts, so that this one links no arm.
func RegisterLanguage(id, name string) { languages = append(languages, language{id, name}) }

// defaultLanguage is TypeScript, unless this build of gg was made without it.
func defaultLanguage() string {
	const preferred = "typescript"
	if len(languages) == 0 || slices.ContainsFunc(languages, func(l language) bool { return l.id == preferred }) {
		return preferred
	}
	return languages[0].id
}

// languageID returns the id of the arm that has this name, or else the name.
func languageID(name string) string {
	for _, l := range languages {
		if strings.EqualFold(l.name, name) {
			return l.id
		}
	}
	return name
}
