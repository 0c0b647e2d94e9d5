// Package registry holds the registered arms. The list itself is generated from packages/arms.bzl.
package registry

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/text/nearest"
)

func init() {
	for _, arm := range arms {
		config.RegisterLanguage(arm.ID, arm.Name)
	}
}

// All returns every arm, in the order of packages/arms.bzl.
func All() []*language.Registered { return slices.Clone(arms) }

// Lookup finds an arm by its id or its name, whatever the letter case.
func Lookup(id string) (*language.Registered, error) {
	var known []string
	for _, arm := range arms {
		if strings.EqualFold(arm.ID, id) || strings.EqualFold(arm.Name, id) {
			return arm, nil
		}
		known = append(known, arm.ID)
	}
	return nil, nearest.Unknown("language", id, known)
}

// ForFile finds the first arm whose programs have this file's extension, or nil.
func ForFile(path string) *language.Registered {
	extension := strings.ToLower(filepath.Ext(path))
	for _, arm := range arms {
		if slices.Contains(arm.Extensions, extension) {
			return arm
		}
	}
	return nil
}
