package config

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/text/nearest"
)

const keysComeFromVariables = "gg takes keys only from the environment: set OPENAI_API_KEY or ANTHROPIC_API_KEY, or name another variable in model.apiKeyEnv"

var credential = regexp.MustCompile(`(?i)(^|api|[_-])key$|(^|api|auth|access|bearer|[_-])token$|secret|password|credential|authorization`)

// unknownKey words the refusal of a key that a section lacks.
func unknownKey(key string, section, root reflect.Type) string {
	if credential.MatchString(key) {
		return fmt.Sprintf("%q is refused, as %s", key, keysComeFromVariables)
	}
	var known []string
	for _, f := range fieldsOf(section) {
		known = append(known, f.key)
	}
	if !slices.ContainsFunc(known, func(k string) bool { return sameWords(k, key) || sameWords(k, key+"s") }) {
		if homes := homesOf(key, root, ""); len(homes) > 0 {
			return fmt.Sprintf("unknown key %q here: it belongs %s", key, strings.Join(homes, " or "))
		}
	}
	return fmt.Sprintf("unknown key %q (the nearest is %s)", key, nearest.Name(key, known))
}

// homesOf says where, in a section or below it, key is known.
func homesOf(key string, section reflect.Type, path string) (homes []string) {
	for _, f := range fieldsOf(section) {
		if sameWords(f.key, key) && path == "" {
			homes = append(homes, "at the top level")
		} else if sameWords(f.key, key) {
			homes = append(homes, "under "+path)
		}
		inner := f.Type
		if inner.Kind() == reflect.Pointer || inner.Kind() == reflect.Slice {
			inner = inner.Elem()
		}
		if inner.Kind() == reflect.Struct {
			homes = append(homes, homesOf(key, inner, join(path, f.key))...)
		}
	}
	return homes
}

var separators = strings.NewReplacer("_", "", "-", "")

// sameWords takes base_url and base-url for baseUrl.
func sameWords(known, key string) bool { return strings.EqualFold(known, separators.Replace(key)) }
