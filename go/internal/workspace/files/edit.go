package files

import (
	"context"
	"strings"
	"syscall"
	"unicode/utf8"

	"example.com/gg/internal/text/charset"
)

// EditFile replaces the one occurrence of oldString, or all of them. LF and CRLF match each other, and the file's own are kept.
func (f *Files) EditFile(ctx context.Context, path, oldString, newString string, replaceAll bool, encoding *string) error {
	if oldString == "" {
		return errEmptyOld()
	}
	return f.rewrite(ctx, path, func(t *target) error {
		if t.file == nil {
			return failure(t.name, syscall.ENOENT)
		}
		if t.info.Size() > MaxBytes {
			return errTooBigToEdit(t.name, t.info.Size())
		}
		set, err := charsetOf(t.start(charset.MarkBytes), encoding)
		if err != nil {
			return err
		}
		data, err := t.read(ctx)
		if err != nil {
			return err
		}
		// ASCII is the same bytes in nearly every encoding that has no mark, so such an edit need not know which it is.
		text, misfit := set.Decode(data)
		if misfit != nil && !(set.IsUTF8() && encoding == nil && isASCII(oldString+newString)) {
			return errUndecodable(t.name, set, misfit)
		}
		if text, err = edited(t.name, text, oldString, newString, replaceAll); err != nil {
			return err
		}
		if data, err = encode(t.name, set, text); err != nil {
			return err
		}
		return t.putText(ctx, data)
	})
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// edited returns text with before turned into after.
func edited(name, text, before, after string, all bool) (string, error) {
	const mark = charset.Mark
	if strings.HasPrefix(text, mark) && strings.HasPrefix(before, mark) && before != mark && !strings.HasPrefix(after, mark) {
		after = mark + after
	}
	searched := text
	// Half of a line end can only be matched as written, and a file without line ends has none to keep.
	if !strings.HasSuffix(before, "\r") && strings.Contains(text, "\n") {
		searched, before, after = toLF(text), toLF(before), toLF(after)
	}
	matches := strings.Count(searched, before)
	// Two that overlap are as ambiguous as two apart.
	if !all && matches == 1 && strings.Contains(searched[strings.Index(searched, before)+1:], before) {
		matches++
	}
	switch size := int64(len(text)) + int64(matches)*int64(len(after)-len(before)); {
	case matches == 0:
		return "", errNoMatch(name)
	case matches > 1 && !all:
		return "", errSeveralMatches(name, matches)
	case size > MaxBytes:
		return "", errTooBigToEdit(name, size)
	case len(searched) == len(text):
		return strings.ReplaceAll(text, before, after), nil
	}
	return replaceKeepingEnds(text, searched, before, after), nil
}

func toLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// replaceKeepingEnds replaces each before with after in a text that has CRLF. Those two have only LF, as searched does.
func replaceKeepingEnds(text, searched, before, after string) string {
	// What both strings share is context, and stays untouched with whatever line ends it has.
	lead, trail := 0, 0
	for lead < min(len(before), len(after)) && before[lead] == after[lead] {
		lead++
	}
	for lead+trail < min(len(before), len(after)) && before[len(before)-1-trail] == after[len(after)-1-trail] {
		trail++
	}
	s := splicer{text: text, newline: -1}
	for {
		skipped := strings.Index(searched, before)
		if skipped < 0 {
			return s.out.String() + text[s.at:]
		}
		searched = searched[skipped+len(before):]
		s.keep(skipped + lead)
		s.replace(len(before)-lead-trail, after[lead:len(after)-trail])
		s.keep(trail)
	}
}

// splicer goes through a text once. Its lengths count CRLF as one byte.
type splicer struct {
	text string
	out  strings.Builder
	at   int
	// newline is the first LF from the end of the last replacement on, or the text's length. further is that line's end.
	newline int
	further string
}

// take moves past n bytes, and returns them.
func (s *splicer) take(n int) string {
	start := s.at
	for ; n > 0; n-- {
		if strings.HasPrefix(s.text[s.at:], "\r\n") {
			s.at++
		}
		s.at++
	}
	return s.text[start:s.at]
}

func (s *splicer) keep(n int) { s.out.WriteString(s.take(n)) }

// replace puts added for n bytes, and gives its lines the ends of those that it replaces, in order.
// Further lines end as the line does in which the replaced text ends, or else as the file's last ended line.
func (s *splicer) replace(n int, added string) {
	removed := s.take(n)
	if s.newline < s.at {
		rest, _, _ := strings.Cut(s.text[s.at:], "\n")
		s.newline = s.at + len(rest)
		s.further = lastEnd(s.text[:min(s.newline+1, len(s.text))])
	}
	for line := range strings.Lines(added) {
		line, ended := strings.CutSuffix(line, "\n")
		s.out.WriteString(line)
		if !ended {
			break
		}
		if i := strings.IndexByte(removed, '\n'); i >= 0 {
			s.out.WriteString(lastEnd(removed[:i+1]))
			removed = removed[i+1:]
		} else {
			s.out.WriteString(s.further)
		}
	}
}

// lastEnd returns the last line end of a text that has one.
func lastEnd(text string) string {
	if strings.HasSuffix(text[:strings.LastIndexByte(text, '\n')], "\r") {
		return "\r\n"
	}
	return "\n"
}
