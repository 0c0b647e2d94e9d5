package gg

import (
	"encoding/json"

	"example.com/gg/internal/language"
	"example.com/gg/internal/registry"
)

// Language is one of the languages that programs may be written in.
type Language struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Checker is what judges a program before it runs, if anything does.
	Checker    string   `json:"checker,omitempty"`
	Extensions []string `json:"extensions"`
}

// Languages lists the languages that this build has.
func Languages() []Language {
	var all []Language
	for _, arm := range registry.All() {
		all = append(all, Language{ID: arm.ID, Name: arm.Name, Checker: arm.Checker, Extensions: arm.Extensions})
	}
	return all
}

// LanguageOf returns the id of the language that a file's extension stands for, or "".
func LanguageOf(path string) string {
	if arm := registry.ForFile(path); arm != nil {
		return arm.ID
	}
	return ""
}

// Catalogue returns a language's signatures and documentation, in the format of docs/internals/catalogue.md.
func Catalogue(languageID string) (json.RawMessage, error) {
	arm, err := lookup(languageID)
	if err != nil {
		return nil, err
	}
	return json.RawMessage(arm.CatalogueJSON), nil
}

func lookup(languageID string) (*language.Registered, error) {
	arm, err := registry.Lookup(languageID)
	if err != nil {
		return nil, &UsageError{err}
	}
	return arm, nil
}
