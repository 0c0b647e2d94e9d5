package typescript

import (
	"regexp"
	"strings"

	"example.com/gg/internal/language"
)

// maxNesting bounds the depth of brackets. tsc takes milliseconds over literals this deep, and stalls on twice that.
const maxNesting = 100

// token matches a bracket, or a comment, string or template, in which brackets do not count.
var token = regexp.MustCompile(`(?s)[][(){}]|//[^\n]*|/\*.*?\*/|\\.|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`(?:\\\\.|[^`\\\\])*`")

// checkNesting refuses a file whose brackets nest too deeply.
func checkNesting(file sourceFile) error {
	source := file.text
	if strings.Count(source, "(")+strings.Count(source, "[")+strings.Count(source, "{") <= maxNesting {
		return nil
	}
	depth := 0
	for _, match := range token.FindAllStringIndex(source, -1) {
		switch source[match[0]] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
		if depth > maxNesting {
			place := language.Location{File: file.name, Line: uint32(strings.Count(source[:match[0]], "\n") + 1)}
			return &language.Error{Band: language.Unsupported, Message: tooDeep(place), Location: &place}
		}
	}
	return nil
}
