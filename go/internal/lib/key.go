package lib

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/gg/internal/language"
)

var word = regexp.MustCompile(`[A-Z]+[a-z0-9]*|[a-z0-9]+`)

// keyFor turns a name into an identifier that is free in the arm's language.
func keyFor(name string, arm *language.Registered, taken func(key string) bool) string {
	words := word.FindAllString(name, -1)
	if len(words) == 0 || words[0][0] <= '9' {
		words = slices.Insert(words, 0, "module")
	}
	for i, w := range words {
		words[i] = strings.ToLower(w)
		if arm.Modules.Case == language.CamelCase && i > 0 {
			words[i] = strings.ToUpper(w[:1]) + words[i][1:]
		}
	}
	stem := strings.Join(words, "")
	if arm.Modules.Case == language.SnakeCase {
		stem = strings.Join(words, "_")
	}
	barred := slices.Concat(arm.Modules.Reserved, arm.Catalogue().LibraryNames())
	key := stem
	for n := 2; taken(key) || slices.Contains(barred, key); n++ {
		key = stem + strconv.Itoa(n)
	}
	return key
}
