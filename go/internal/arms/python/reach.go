package python

import (
	"iter"
	"regexp"
	"strings"

	"example.com/gg/internal/language"
)

const libPackage = "lib"

// What follows `lib` in `lib.key`, in `from lib import key` and in `import lib`.
var (
	member       = regexp.MustCompile(`^\.[A-Za-z]\w*([^\w"'{]|$)`)
	importedFrom = regexp.MustCompile(`^[ \t]+import\b[\s(]*\w`)
	importEnd    = regexp.MustCompile(`^[ \t]*([,;#\r\n]|$)`)
)

// guestModules returns the modules that a program can reach, so that the rest are not even copied. Their keys go in one
// entry with no name, for the guest's messages.
func guestModules(program language.Program) (modules []language.GuestModule) {
	if len(program.Modules) == 0 {
		return nil
	}
	all := computesKeys(program.Source)
	var others []string
	for _, module := range program.Modules {
		if all || mentions(program.Source, module.Key) {
			modules = append(modules, language.GuestModule{Name: module.Key, Source: module.Source})
		} else {
			others = append(others, module.Key)
		}
	}
	if len(others) > 0 {
		modules = append(modules, language.GuestModule{Source: strings.Join(others, " ")})
	}
	return modules
}

// computesKeys reports whether source may reach a module without spelling its key, as `getattr(lib, key)` does.
// It reads strings and comments as code, which errs only towards yes.
func computesKeys(source string) bool {
	for at := range words(source, libPackage) {
		before, after := source[:at], source[at+len(libPackage):]
		if member.MatchString(after) || importedFrom.MatchString(after) {
			continue
		}
		statement := strings.TrimLeft(before[strings.LastIndexAny(before, "\n\r;")+1:], " \t\uFEFF")
		if !strings.HasPrefix(statement, "import ") || !importEnd.MatchString(after) {
			return true
		}
	}
	return false
}

func mentions(source, word string) bool {
	for range words(source, word) {
		return true
	}
	return false
}

// words yields each offset in source at which word stands whole.
func words(source, word string) iter.Seq[int] {
	inName := func(i int) bool {
		if i < 0 || i == len(source) {
			return false
		}
		c := source[i]
		return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
	}
	return func(yield func(int) bool) {
		for at := 0; ; at += len(word) {
			i := strings.Index(source[at:], word)
			if at += i; i < 0 || !inName(at-1) && !inName(at+len(word)) && !yield(at) {
				return
			}
		}
	}
}
