package checkpoint

import (
	"bytes"
	"path"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"
)

// maxText is the size of the largest file that is compared line by line.
const maxText = 8 << 20

// Kind is what happened to a file.
type Kind string

// The kinds.
const (
	Added    Kind = "added"
	Modified Kind = "modified"
	Deleted  Kind = "deleted"
)

// File is a change as a person is told of it. A folder, whose Path ends in a slash, is listed only if nothing in it tells the same.
type File struct {
	// Path is relative to the workspace, in the bytes that the OS has.
	Path string
	Kind Kind
	// Added and Removed count lines of text.
	Added, Removed int
	// NotKept says that the change cannot be undone.
	NotKept bool
}

func (h *History) describe(changes []change) (files []File) {
	implied := parents(changes)
	for _, c := range changes {
		file := File{Path: c.Path, Kind: Modified, NotKept: c.Before.lost() || c.After.lost()}
		if !c.Before.exists() || c.Before.isFolder() && c.After.exists() && !c.After.isFolder() {
			file.Kind = Added
		} else if !c.After.exists() || c.After.isFolder() && !c.Before.isFolder() {
			file.Kind = Deleted
		}
		if c.onlyFolder() {
			if file.Path += "/"; file.Kind != Modified && implied[c.Path] {
				continue
			}
		} else if !file.NotKept && max(c.Before.Size, c.After.Size) <= maxText {
			file.Added, file.Removed = h.countLines(c)
		}
		files = append(files, file)
	}
	return files
}

func (c change) onlyFolder() bool {
	return (c.Before.isFolder() || !c.Before.exists()) && (c.After.isFolder() || !c.After.exists())
}

func parents(changes []change) map[string]bool {
	found := map[string]bool{}
	for _, c := range changes {
		found[path.Dir(c.Path)] = true
	}
	return found
}

func (h *History) countLines(c change) (added, removed int) {
	before, beforeErr := h.contents.contents(c.Before)
	after, afterErr := h.contents.contents(c.After)
	if beforeErr != nil || afterErr != nil || !isText(before) || !isText(after) {
		return 0, 0
	}
	if len(before) == 0 || len(after) == 0 {
		return lines(after), lines(before)
	}
	text := hunks(before, after)
	return bytes.Count(text, []byte("\n+")), bytes.Count(text, []byte("\n-"))
}

func isText(data []byte) bool { return len(data) <= maxText && bytes.IndexByte(data, 0) < 0 }

func lines(text []byte) (count int) {
	for range bytes.Lines(text) {
		count++
	}
	return count
}

// hunks is a unified diff without its header.
func hunks(before, after []byte) []byte {
	text := diff.Diff("a", before, "b", after)
	return text[max(bytes.Index(text, []byte("@@")), 0):]
}

// Text is a text file before and after a turn. Either is nil if the file did not exist.
type Text struct {
	Path          string
	Before, After *string
}

// Texts returns the files that a turn changed and that wanted accepts, if they are UTF-8 of at most limit bytes.
func (h *History) Texts(turn int, limit int64, wanted func(path string) bool) (texts []Text) {
	read := func(e entry) (text *string, ok bool) {
		if !e.isFile() || e.lost() || e.Size > limit {
			return nil, !e.exists()
		}
		data, err := h.contents.contents(e)
		return new(string(data)), err == nil && isText(data) && utf8.Valid(data)
	}
	for _, c := range net(h.stepsOf(turn)) {
		if repositoryOf(c.Path) != "" || !wanted(c.Path) {
			continue
		}
		before, wasText := read(c.Before)
		if after, isText := read(c.After); wasText && isText {
			texts = append(texts, Text{c.Path, before, after})
		}
	}
	return texts
}
