package toolbox

import (
	"regexp"
	"strings"
	"sync"
)

// ofPrograms matches the words of a sentence that holds only for a program.
const ofPrograms = `\b(programs?|code|language|import|returned text|open a view)\b`

type rewrite struct {
	pattern *regexp.Regexp
	with    string
}

// rewrites turn an SDK's prose into a tool's, in this order.
var rewrites = sync.OnceValue(func() []rewrite {
	r := func(pattern, with string) rewrite { return rewrite{regexp.MustCompile(pattern), with} }
	return []rewrite{
		r("(?s)```.*?```", ""),
		r(`\s+`, " "),
		r("Raises `[^`]*`:", "It fails with"),
		r(`does not raise`, "is no error"),
		r("`None`", "`null`"),
		r(` (in)?to the program,[^.]*`, ""),
		// What an operation shows is not returned as well.
		r(`, and returns what was read|; the call still succeeds[^.]*|Returns: The instructions[^.]*\. ?`, ""),
		r(`, (and|or|but|followed by) [^,.;]*`+ofPrograms+`[^,.;]*`, ""),
	}
})

var programSentence = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(ofPrograms) })

// plain is a catalogue's prose without its examples, and without what it says of programs.
func plain(prose string) string {
	for _, r := range rewrites() {
		prose = r.pattern.ReplaceAllString(prose, r.with)
	}
	var kept strings.Builder
	for sentence := range strings.SplitAfterSeq(prose, ". ") {
		if !programSentence().MatchString(strings.ToLower(sentence)) {
			kept.WriteString(sentence)
		}
	}
	return strings.TrimSpace(kept.String())
}

var wordStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([a-z])([A-Z])`) })

func snakeCase(name string) string {
	return strings.ToLower(wordStart().ReplaceAllString(name, "${1}_$2"))
}
