package toolschema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Case is a way of joining words.
type Case int

const (
	Snake  Case = iota // read_file
	Camel              // readFile
	Pascal             // ReadFile
)

// Naming is how an arm spells names.
type Naming struct {
	Function, Parameter, Field, Type, Member Case
	// Reserved are never used as identifiers: keywords, and the names that the printed code uses itself.
	// An identifier that would be one gets an underscore at its end.
	Reserved []string
	// ReservedInModule are kept only from functions and types: say, built-in names that a parameter may shadow.
	ReservedInModule []string
	// FlatMembers puts an enum's members in the module's scope, each starting with the enum's name.
	FlatMembers bool
}

// maxLetters bounds the letters of an identifier, before any suffix.
const maxLetters = 64

// words splits a name at punctuation and humps into lower-case ASCII words. Accents are dropped, and any other letter
// becomes a word that gives its code point.
func words(name string) []string {
	var all []string
	var word []rune
	end := func() {
		if len(word) > 0 {
			all, word = append(all, strings.ToLower(string(word))), nil
		}
	}
	letters := []rune(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, strings.ReplaceAll(norm.NFKD.String(name), "ß", "ss")))
	for i, r := range letters {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			end()
		case r > unicode.MaxASCII:
			end()
			all = append(all, "u"+strconv.FormatInt(int64(r), 16))
		default:
			if unicode.IsUpper(r) && len(word) > 0 && (!unicode.IsUpper(letters[i-1]) || startsWord(letters[i+1:])) {
				end()
			}
			word = append(word, r)
		}
	}
	end()
	return all
}

// startsWord says whether the capital before rest, in a run of capitals, starts a word: HTTPServer, but not URLs.
func startsWord(rest []rune) bool {
	if len(rest) == 0 || !unicode.IsLower(rest[0]) {
		return false
	}
	return rest[0] != 's' || len(rest) > 1 && unicode.IsLower(rest[1])
}

// Spell writes any name as an identifier in this case. The noun stands in for a name without letters or digits, and
// goes before one that starts with a digit.
func (c Case) Spell(name, noun string) string {
	parts := words(name)
	if len(parts) == 0 || parts[0][0] <= '9' {
		parts = append([]string{noun}, parts...)
	}
	separator := ""
	if c == Snake {
		separator = "_"
	}
	for i, part := range parts {
		if c == Pascal || c == Camel && i > 0 {
			parts[i] = strings.ToUpper(part[:1]) + part[1:]
		}
	}
	id := strings.Join(parts, separator)
	return strings.TrimRight(id[:min(len(id), maxLetters)], "_")
}

// scope hands out identifiers that differ.
type scope struct {
	reserved map[string]bool
	taken    map[string]bool
	// last is the latest number given to each spelling.
	last map[string]int
}

func newScope(reserved map[string]bool) *scope {
	return &scope{reserved: reserved, taken: map[string]bool{}, last: map[string]int{}}
}

// claim returns the spelling if it is free, and otherwise the spelling with a number.
func (s *scope) claim(c Case, spelling string) string {
	id := spelling
	if s.reserved[id] {
		id += "_"
	}
	for s.taken[id] || s.reserved[id] {
		s.last[spelling] = max(s.last[spelling], 1) + 1
		id = spelling
		if c == Snake {
			id += "_"
		}
		id += strconv.Itoa(s.last[spelling])
	}
	s.taken[id] = true
	return id
}

// assign gives each name its identifier. One that needs no respelling keeps its own, wherever it comes, and the rest
// are served in the order of their wire names, so that the order of a list changes no identifier.
func (s *scope) assign(c Case, prefix, noun string, names []*Name) {
	spellings := make(map[*Name]string, len(names))
	for _, name := range names {
		spellings[name] = c.Spell(name.Wire, noun)
		if prefix != "" {
			spellings[name] = c.Spell(prefix+" "+cmp.Or(strings.Join(words(name.Wire), " "), noun), noun)
		}
	}
	for _, name := range sortedBy(names, func(name *Name) string {
		if spellings[name] == name.Wire {
			return "0" + name.Wire
		}
		return "1" + name.Wire
	}) {
		name.ID = s.claim(c, spellings[name])
	}
}

func sortedBy[T any](items []T, key func(T) string) []T {
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return strings.Compare(key(a), key(b)) })
}

func set(lists ...[]string) map[string]bool {
	all := map[string]bool{}
	for _, item := range slices.Concat(lists...) {
		all[item] = true
	}
	return all
}
