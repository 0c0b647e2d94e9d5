package excerpt

import "unicode/utf8"

// Last is a writer that keeps only the end of what it is given.
type Last struct {
	size    int
	kept    []byte
	dropped bool
}

// NewLast keeps up to size bytes.
func NewLast(size int) *Last { return &Last{size: size} }

func (l *Last) Write(p []byte) (int, error) {
	// The few extra bytes let Tail find where a character starts.
	keep := l.size + utf8.UTFMax
	l.dropped = l.dropped || len(l.kept)+len(p) > l.size
	l.kept = append(l.kept, p[max(0, len(p)-keep):]...)
	if len(l.kept) > 2*keep {
		l.kept = append(l.kept[:0], l.kept[len(l.kept)-keep:]...)
	}
	return len(p), nil
}

// Text returns at most size bytes of valid UTF-8, and whether anything before them was left out.
func (l *Last) Text() (text string, cut bool) {
	// Replacing a stray byte lengthens the text, so it is cut once more.
	text = Valid(Tail(string(l.kept), l.size))
	return Tail(text, l.size), l.dropped || len(text) > l.size
}
