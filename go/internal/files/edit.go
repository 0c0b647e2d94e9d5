package files

import (
	"context"
	"io"
	"strings"
)

const (
	maxEditBytes = 64 << 20
	bom          = "\uFEFF"
)

// EditFile replaces the one occurrence of oldString. LF and CRLF match each other, and the file's own are kept.
func (f *Files) EditFile(ctx context.Context, path, oldString, newString string) error {
	if a, found := f.writableAnnexOf(path); found {
		_, err := inAnnex(f, a, func(host *Files) (any, error) { return nil, host.EditFile(ctx, a.name, oldString, newString) })
		return err
	}
	name, resolved, err := f.locate(path)
	if err != nil {
		return err
	}
	if oldString == "" {
		return errEmptyOld()
	}
	f.writing.Lock()
	defer f.writing.Unlock()
	file, info, err := f.openRegular(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if info.Size() > maxEditBytes {
		return errTooBigToEdit(name, info.Size())
	}
	var contents strings.Builder
	contents.Grow(int(info.Size()))
	if _, err := io.Copy(&contents, cancellable{ctx, io.LimitReader(file, info.Size())}); err != nil {
		return failure(name, err)
	}
	text := contents.String()

	change, matches := plan(text, oldString, newString)
	switch {
	case matches == 0:
		return errNoMatch(name)
	case matches > 1:
		return errSeveralMatches(name, matches)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := f.replace(resolved, info, text[:change.start], change.text, text[change.end:]); err != nil {
		return errWrite(name, err)
	}
	return nil
}

// splice replaces the bytes from start up to end.
type splice struct {
	start, end int
	text       string
}

// plan counts the matches of before in text, and if there is just one says how to turn it into after.
func plan(text, before, after string) (splice, int) {
	if strings.HasPrefix(text, bom) && strings.HasPrefix(before, bom) && before != bom && !strings.HasPrefix(after, bom) {
		after = bom + after
	}
	// Half of a line end can only be matched as written, and a file without line ends has none to keep.
	if strings.HasSuffix(before, "\r") || !strings.Contains(text, "\n") {
		at, matches := find(text, before)
		return splice{at, at + len(before), after}, matches
	}
	before, after = toLF(before), toLF(after)
	at, matches := find(toLF(text), before)
	if matches != 1 {
		return splice{}, matches
	}
	// What both strings share is context, and stays untouched with whatever line ends it has.
	for before != "" && after != "" && before[0] == after[0] {
		at, before, after = at+1, before[1:], after[1:]
	}
	for before != "" && after != "" && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	start := advance(text, 0, at)
	end := advance(text, start, len(before))
	return splice{start, end, withLineEnds(after, text, start, end)}, 1
}

// find returns the first match and how many there are. Two that overlap are as ambiguous as two apart.
func find(text, wanted string) (at, matches int) {
	at, matches = strings.Index(text, wanted), strings.Count(text, wanted)
	if matches == 1 && strings.Contains(text[at+1:], wanted) {
		matches++
	}
	return at, matches
}

func toLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// advance moves the index at forward by n bytes, counting CRLF as one.
func advance(text string, at, n int) int {
	for ; n > 0; n-- {
		if strings.HasPrefix(text[at:], "\r\n") {
			at++
		}
		at++
	}
	return at
}

// withLineEnds gives the lines of added the ends of the lines in text[start:end], in order.
// Further lines end as the line does in which the replaced text ends, or else as the file's last ended line.
func withLineEnds(added, text string, start, end int) string {
	endOf := func(newline int) string {
		if newline > 0 && text[newline-1] == '\r' {
			return "\r\n"
		}
		return "\n"
	}
	further := endOf(strings.LastIndexByte(text, '\n'))
	if i := strings.IndexByte(text[end:], '\n'); i >= 0 {
		further = endOf(end + i)
	}
	var out strings.Builder
	for line := range strings.Lines(added) {
		line, ended := strings.CutSuffix(line, "\n")
		out.WriteString(line)
		if !ended {
			break
		}
		if i := strings.IndexByte(text[start:end], '\n'); i >= 0 {
			out.WriteString(endOf(start + i))
			start += i + 1
		} else {
			out.WriteString(further)
			start = end
		}
	}
	return out.String()
}
