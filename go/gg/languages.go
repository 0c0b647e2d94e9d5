package gg

import (
	"context"
	"encoding/json"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/executor/selfcheck"
	"example.com/gg/internal/language"
	"example.com/gg/internal/record"
	"example.com/gg/internal/registry"
)

// Language is one of the languages that programs may be written in.
type Language struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Checker is what judges a program before it runs, if anything does.
	Checker    string   `json:"checker,omitempty"`
	Extensions []string `json:"extensions"`
	// Missing says what to install, for a language that is not.
	Missing string `json:"missing,omitempty"`
}

// Languages lists the languages that this build has.
func Languages() []Language {
	var all []Language
	for _, arm := range registry.All() {
		all = append(all, Language{ID: arm.ID, Name: arm.Name, Checker: arm.Checker, Extensions: arm.Extensions, Missing: installed.Missing(arm.ID)})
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

// Check is one language's verdict. Its JSON form is the line that `gg selfcheck --json` prints.
type Check struct {
	Language string `json:"language"`
	OK       bool   `json:"ok"`
	// PrepareMs is the time from source to machine code.
	PrepareMs float64 `json:"prepareMs"`
	// Error is the diagnostics, or how the toolchain failed.
	Error string `json:"error,omitempty"`
}

// SelfCheck takes the opening program through a language's installed toolchain and guest. A broken toolchain is a verdict, not an error.
func SelfCheck(ctx context.Context, languageID string) (Check, error) {
	arm, err := lookup(languageID)
	if err != nil {
		return Check{}, err
	}
	if err := arm.Missing(); err != nil {
		return Check{Language: arm.ID, Error: err.Error()}, nil
	}
	took, err := selfcheck.Arm(ctx, arm)
	check := Check{Language: arm.ID, OK: err == nil, PrepareMs: record.Milliseconds(took)}
	if err != nil {
		check.Error = err.Error()
	}
	return check, ctx.Err()
}
