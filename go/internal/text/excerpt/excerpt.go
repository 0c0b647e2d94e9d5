// Package excerpt shortens text without splitting a character, and counts what it leaves out.
package excerpt

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Valid returns s with each run of bytes that is not UTF-8 replaced.
func Valid(s string) string {
	// This check is many times faster than ToValidUTF8's own.
	if utf8.ValidString(s) {
		return s
	}
	return strings.ToValidUTF8(s, "\uFFFD")
}

// Head returns at most the first n bytes of s.
func Head(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for limit := n - utf8.UTFMax; n > max(limit, 0) && !utf8.RuneStart(s[n]); {
		n--
	}
	return s[:n]
}

// Tail returns at most the last n bytes of s.
func Tail(s string, n int) string {
	if len(s) <= n {
		return s
	}
	start := len(s) - n
	for limit := start + utf8.UTFMax; start < min(limit, len(s)) && !utf8.RuneStart(s[start]); {
		start++
	}
	return s[start:]
}

// Ends is a writer that keeps only the start and the end of what it is given.
type Ends struct {
	each       int
	head, tail []byte
	total      int
}

// NewEnds keeps up to each bytes of either end.
func NewEnds(each int) *Ends { return &Ends{each: each} }

func (e *Ends) Write(p []byte) (int, error) {
	e.total += len(p)
	n := min(e.each-len(e.head), len(p))
	e.head = append(e.head, p[:n]...)
	e.tail = append(e.tail, p[max(n, len(p)-e.each):]...)
	if len(e.tail) > 2*e.each {
		e.tail = append(e.tail[:0], e.tail[len(e.tail)-e.each:]...)
	}
	return len(p), nil
}

// String returns valid UTF-8. If anything was dropped, both ends are cut at line ends and the gap is counted.
func (e *Ends) String() string {
	if e.total <= 2*e.each {
		return Valid(string(e.head) + string(e.tail))
	}
	head, tail := e.head, e.tail[len(e.tail)-e.each:]
	if i := bytes.LastIndexByte(head, '\n'); i >= 0 {
		head = head[:i+1]
	} else {
		head = withoutSplitEnd(head)
	}
	if i := bytes.IndexByte(tail[:max(len(tail)-1, 0)], '\n'); i >= 0 {
		tail = tail[i+1:]
	} else {
		tail = withoutSplitStart(tail)
	}
	gap := e.total - len(head) - len(tail)
	return Valid(fmt.Sprintf("%s\n[%d bytes left out]\n%s", bytes.TrimSuffix(head, []byte("\n")), gap, tail))
}

func withoutSplitEnd(text []byte) []byte {
	for i := len(text) - 1; i >= max(len(text)-utf8.UTFMax, 0); i-- {
		if utf8.RuneStart(text[i]) && !utf8.FullRune(text[i:]) {
			return text[:i]
		}
	}
	return text
}

func withoutSplitStart(text []byte) []byte {
	for n := 1; n < utf8.UTFMax && len(text) > 0 && !utf8.RuneStart(text[0]); n++ {
		text = text[1:]
	}
	return text
}

// Middle returns s, without its middle if it is longer than twice each.
func Middle(s string, each int) string {
	ends := NewEnds(each)
	_, _ = ends.Write([]byte(s))
	return ends.String()
}
