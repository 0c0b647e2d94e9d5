package rust

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind int

const (
	wordToken tokenKind = iota
	markToken
	// literalToken is a string, a character or a lifetime.
	literalToken
	// docToken is a comment that documents what follows it.
	docToken
	// groupToken is a pair of brackets and all between them, as in a macro's input.
	groupToken
)

// token is one token tree. Its text is the source from start on.
type token struct {
	kind  tokenKind
	text  string
	start int
	inner []token
}

func (t token) end() int { return t.start + len(t.text) }

func (t token) opens(bracket byte) bool { return t.kind == groupToken && t.text[0] == bracket }

// tokenize reads any text as token trees, without its plain comments. What is left open runs to the end.
func tokenize(source string) []token {
	open := []token{{}}
	add := func(t token) { open[len(open)-1].inner = append(open[len(open)-1].inner, t) }
	closeGroup := func(end int) {
		group := open[len(open)-1]
		group.text, open = source[group.start:end], open[:len(open)-1]
		add(group)
	}
	for at := 0; at < len(source); {
		kind, length, kept := nextToken(source[at:])
		switch first := source[at]; {
		case first == '(' || first == '[' || first == '{':
			open = append(open, token{kind: groupToken, start: at})
		case len(open) > 1 && (first == ')' || first == ']' || first == '}'):
			closeGroup(at + 1)
		case kept:
			add(token{kind: kind, text: source[at : at+length], start: at})
		}
		at += length
	}
	for len(open) > 1 {
		closeGroup(len(source))
	}
	return open[0].inner
}

// nextToken measures what text starts with. White space and plain comments are not kept.
func nextToken(text string) (kind tokenKind, length int, kept bool) {
	first, size := utf8.DecodeRuneInString(text)
	switch word := wordLength(text); {
	case unicode.IsSpace(first) || first == '\uFEFF':
		return markToken, size, false
	case strings.HasPrefix(text, "//"):
		line, _, _ := strings.Cut(text, "\n")
		return docToken, len(line), strings.HasPrefix(line, "///") && !strings.HasPrefix(line, "////")
	case strings.HasPrefix(text, "/*"):
		return docToken, commentLength(text), len(text) > 3 && text[2] == '*' && text[3] != '*' && text[3] != '/'
	case first == '"':
		return literalToken, quotedLength(text), true
	case first == '\'':
		if next, size := utf8.DecodeRuneInString(text[1:]); next == '\\' || strings.HasPrefix(text[1+size:], "'") {
			return literalToken, quotedLength(text), true
		}
		return literalToken, 1 + wordLength(text[1:]), true
	case word > 0:
		if prefix := text[:word]; prefix == "r" || prefix == "br" || prefix == "cr" {
			return afterRawPrefix(text, word)
		}
		return wordToken, word, true
	case strings.HasPrefix(text, "::") || strings.HasPrefix(text, "->"):
		return markToken, 2, true
	}
	return markToken, size, true
}

// afterRawPrefix measures a raw string, a raw identifier, or the plain word that looked like the start of one.
func afterRawPrefix(text string, prefix int) (kind tokenKind, length int, kept bool) {
	quote := len(text) - len(strings.TrimLeft(text[prefix:], "#"))
	if !strings.HasPrefix(text[quote:], `"`) {
		return wordToken, quote + wordLength(text[quote:]), true
	}
	_, rest, _ := strings.Cut(text[quote+1:], `"`+text[prefix:quote])
	return literalToken, len(text) - len(rest), true
}

func wordLength(text string) int {
	return len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool {
		return r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.M)
	}))
}

func quotedLength(text string) int {
	for at := 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case text[0]:
			return at + 1
		}
	}
	return len(text)
}

// commentLength measures a block comment, which may hold others.
func commentLength(text string) int {
	for at, depth := 0, 0; at+1 < len(text); at++ {
		switch text[at : at+2] {
		case "/*":
			at, depth = at+1, depth+1
		case "*/":
			if at, depth = at+1, depth-1; depth == 0 {
				return at + 1
			}
		}
	}
	return len(text)
}
