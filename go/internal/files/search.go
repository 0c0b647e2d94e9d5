package files

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/gg/internal/excerpt"
)

const (
	defaultMatches = 50
	maxMatches     = 200
	maxMatchChars  = 200
)

// SearchMatch is one matching line. Path is relative to the workspace, or is absolute in a read-only folder.
type SearchMatch struct {
	Path string
	Line uint32
	Text string
}

// Search returns the first lines that match a regular expression, in a file or in what is not ignored below a directory.
func (f *Files) Search(ctx context.Context, query string, path *string, limit *uint32) ([]SearchMatch, error) {
	if a, found := f.annexOf(path); found {
		return inAnnex(f, a, func(folder *Files) ([]SearchMatch, error) {
			matches, err := folder.Search(ctx, query, &a.name, limit)
			for i := range matches {
				matches[i].Path = a.root + "/" + matches[i].Path
			}
			return matches, err
		})
	}
	s, err := newSearch(query, limit)
	if err != nil {
		return nil, err
	}
	name, resolved, info, err := f.stat(path)
	if err != nil {
		return nil, err
	}
	switch kindOf(info.Mode()) {
	case KindFile:
		err = s.file(ctx, f.root, resolved, resolved)
	case KindDirectory:
		var top *folder
		if top, err = f.startWalk(ctx, resolved); err == nil {
			s.folder(ctx, top)
			top.close()
		}
	default:
		return nil, errNotRegular(name, false)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, failure(name, err)
	}
	return s.matches, nil
}

type search struct {
	query   matcher
	limit   int
	matches []SearchMatch
}

func newSearch(query string, limit *uint32) (*search, error) {
	compiled, err := compileQuery(query)
	if err != nil {
		return nil, err
	}
	s := &search{query: compiled, limit: defaultMatches, matches: []SearchMatch{}}
	if limit != nil {
		if s.limit = int(min(*limit, maxMatches)); s.limit == 0 {
			return nil, errZero("limit")
		}
	}
	return s, nil
}

// folder searches below dir, passing over what cannot be read.
func (s *search) folder(ctx context.Context, dir *folder) {
	// With a slash after each directory, sorting names visits whole paths in order.
	for i, entry := range dir.entries {
		if entry.Kind == KindDirectory {
			dir.entries[i].Name += "/"
		}
	}
	slices.SortFunc(dir.entries, byName)
	for _, entry := range dir.entries {
		if len(s.matches) == s.limit || ctx.Err() != nil {
			return
		}
		switch entry.Kind {
		case KindFile:
			_ = s.file(ctx, dir.root, entry.Name, dir.join(entry.Name))
		case KindDirectory:
			if inner, err := dir.enter(ctx, strings.TrimSuffix(entry.Name, "/")); err == nil {
				s.folder(ctx, inner)
				inner.close()
			}
		}
	}
}

// file adds a file's matches. It reads on past the limit, because a NUL anywhere disqualifies the file.
func (s *search) file(ctx context.Context, root *os.Root, name, path string) error {
	file, err := root.OpenFile(name, readFlags, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	reader := borrowReader(ctx, io.LimitReader(file, info.Size()))
	defer returnReader(reader)

	var offset int64
	if start, _ := reader.Peek(len(bom)); string(start) == bom {
		_, _ = reader.Discard(len(bom))
		offset = int64(len(bom))
	}
	matches := s.matches
	for number := int64(1); offset < info.Size(); number++ {
		line, err := nextLine(reader)
		if errors.Is(err, errBinary) {
			return nil
		} else if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		} else if err := ctx.Err(); err != nil {
			return err
		}
		if len(matches) < s.limit {
			var text string
			var ok bool
			if line.text == nil {
				text, ok = s.matchLong(ctx, io.NewSectionReader(file, offset, line.length))
			} else if ok = s.query.match(ctx, line.text); ok {
				text = excerpt.Line(string(line.text), maxMatchChars)
			}
			if ok {
				matches = append(matches, SearchMatch{Path: excerpt.Valid(path), Line: lineNumber(number), Text: excerpt.Valid(text)})
			}
		}
		offset += line.size
	}
	s.matches = matches
	return nil
}

// matchLong matches a line that is too long to hold, by streaming it again.
func (s *search) matchLong(ctx context.Context, line *io.SectionReader) (text string, ok bool) {
	reader := borrowReader(ctx, line)
	defer returnReader(reader)
	if !s.query.matchStream(ctx, reader) {
		return "", false
	}
	reader.Reset(cancellable{ctx, io.NewSectionReader(line, 0, line.Size())})
	start, _ := reader.Peek(maxMatchChars * utf8.UTFMax)
	text = string(start)
	for chars := 0; ; chars++ {
		if _, _, err := reader.ReadRune(); err != nil {
			return excerpt.LineOf(text, chars, maxMatchChars), true
		}
	}
}

var errBinary = errors.New("the file holds a NUL byte")

type scannedLine struct {
	// text lacks the line end and lasts until the next read. It is nil if the line did not fit the buffer.
	text []byte
	// size counts the line end, and length does not.
	size, length int64
}

func nextLine(reader *bufio.Reader) (line scannedLine, err error) {
	var previous byte
	for {
		part, err := reader.ReadSlice('\n')
		whole := line.size == 0
		line.size += int64(len(part))
		switch {
		case bytes.IndexByte(part, 0) >= 0:
			return line, errBinary
		case err == bufio.ErrBufferFull:
			previous = part[len(part)-1]
			continue
		case err != nil && (err != io.EOF || line.size == 0):
			return line, err
		}
		line.length = line.size
		if err == nil {
			if len(part) > 1 {
				previous = part[len(part)-2]
			}
			if line.length--; previous == '\r' {
				line.length--
			}
		}
		if whole {
			line.text = part[:line.length]
		}
		return line, nil
	}
}
