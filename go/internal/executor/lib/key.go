package lib

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/gg/internal/language"
)

var word = regexp.MustCompile(`[A-Z]+[a-z0-9]*|[a-z0-9]+`)

// unaccented takes the marks off letters, so that "résumé" stays one word.
func unaccented(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(name))
}

// keyFor turns a name into an identifier that is free in the arm's language.
func keyFor(name string, arm *language.Registered, taken func(key string) bool) string {
	words := word.FindAllString(unaccented(name), -1)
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
	// A module must not be taken for the SDK or a part of it, nor its file for the program's.
	barred = append(barred, "gg", strings.TrimSuffix(arm.ProgramFile, path.Ext(arm.ProgramFile)))
	for _, module := range arm.Catalogue().Modules {
		barred = append(barred, module.ID)
	}
	key := stem
	for n := 2; taken(key) || slices.Contains(barred, key); n++ {
		key = stem + strconv.Itoa(n)
	}
	return key
}
