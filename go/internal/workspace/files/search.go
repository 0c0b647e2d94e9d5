package files

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"example.com/gg/internal/text/charset"
	"example.com/gg/internal/text/excerpt"
)

const maxMatches = 100_000

// SearchMatch is one matching line. Path is relative to the workspace, or is absolute in a read-only folder.
type SearchMatch struct {
	Path string
	Line uint32
	Text string
}

// Search returns the lines that match a regular expression, in a file or in what is not ignored below a directory.
func (f *Files) Search(ctx context.Context, query string, path *string, limit *uint32) ([]SearchMatch, error) {
	compiled, err := compileQuery(query)
	if err != nil {
		return nil, err
	}
	s := &search{query: compiled, limit: math.MaxInt, found: found{matches: []SearchMatch{}}}
	if limit != nil {
		if s.limit = int(*limit); s.limit == 0 {
			return nil, errZero("limit")
		}
	}
	if a, found := f.annexOf(path); found {
		s.prefix = a.root + "/"
		_, err = inAnnex(f, a, func(folder *Files) (any, error) { return nil, s.run(ctx, folder, &a.name) })
	} else {
		err = s.run(ctx, f, path)
	}
	if err != nil {
		return nil, err
	}
	if s.lossy {
		f.NoteLoss(lossInSearch)
	}
	return s.matches, nil
}

type search struct {
	query matcher
	limit int
	// prefix starts each path.
	prefix string
	found
}

type found struct {
	matches []SearchMatch
	bytes   int64
	lossy   bool
}

func (f found) tooMuch() bool { return len(f.matches) > maxMatches || f.bytes > MaxBytes }

func (s *search) run(ctx context.Context, f *Files, path *string) error {
	name, resolved, info, err := f.stat(path)
	if err != nil {
		return err
	}
	switch kindOf(info.Mode()) {
	case KindFile:
		err = s.file(ctx, f.root, resolved, true)
	case KindDirectory:
		var top *folder
		if top, err = f.startWalk(ctx, resolved); err == nil {
			err = s.below(ctx, top)
			top.close()
		}
	default:
		return errNotRegular(name, false)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return failure(name, err)
	}
	return nil
}

// sieveBatch is how many files one goroutine sieves.
const sieveBatch = 64

// batch is files in order. Once done is closed, it has only those that the sieve has let through.
type batch struct {
	paths []string
	done  chan struct{}
}

// below searches a folder's files in order, while those that come next are sieved on every core.
func (s *search) below(ctx context.Context, top *folder) error {
	var ahead []*batch
	var paths []string
	var sieving sync.WaitGroup
	ctx, cancel := context.WithCancel(ctx)
	defer sieving.Wait()
	defer cancel()
	// advance starts on the paths so far, and searches batches until so many are left.
	advance := func(left int) error {
		next := &batch{paths, make(chan struct{})}
		ahead, paths = append(ahead, next), nil
		sieving.Go(func() {
			defer close(next.done)
			next.paths = slices.DeleteFunc(next.paths, func(path string) bool { return s.query.sieve.rulesOut(ctx, top.files, path) })
		})
		for ; len(ahead) > left; ahead = ahead[1:] {
			<-ahead[0].done
			for _, path := range ahead[0].paths {
				if err := passedOver(path, s.file(ctx, top.files.root, path, false)); err != nil {
					return err
				} else if len(s.matches) == s.limit {
					return fs.SkipAll
				}
			}
		}
		return nil
	}
	var err error
	unwalked := top.eachFile(ctx, func(path string) bool {
		if paths = append(paths, path); len(paths) == sieveBatch {
			err = advance(2 * runtime.GOMAXPROCS(0))
		}
		return err == nil
	})
	if err == nil {
		err = cmp.Or(advance(0), unwalked)
	}
	if err == fs.SkipAll {
		return nil
	}
	return err
}

// file adds a file's matches. Unless it was named, a NUL anywhere makes it binary, so the reading goes on past the limit.
func (s *search) file(ctx context.Context, root *os.Root, path string, named bool) error {
	file, err := root.OpenFile(path, readFlags, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	var text io.ReaderAt = file
	reader := borrowReader(ctx, io.LimitReader(file, info.Size()))
	defer returnReader(reader)
	start, _ := reader.Peek(charset.MarkBytes)
	set, own := charset.Of(start), s.found
	var misfit *charset.Misfit
	if !set.IsUTF8() {
		if info.Size() > MaxBytes {
			return errTooBigToDecode(path, set, info.Size())
		}
		data, err := readAll(ctx, reader, info.Size())
		if err != nil {
			return err
		}
		data, misfit = set.Decode(data)
		text = strings.NewReader(data)
		reader.Reset(strings.NewReader(data))
	}
	var offset int64
	if set.Marked {
		_, _ = reader.Discard(len(charset.Mark))
		offset = int64(len(charset.Mark))
	}
	for number := int64(1); ; number++ {
		line, err := nextLine(reader, named)
		if errors.Is(err, errBinary) {
			return nil
		} else if errors.Is(err, io.EOF) {
			break
		} else if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		at := offset
		if offset += line.size; len(own.matches) == s.limit || own.tooMuch() || !s.matchLine(ctx, line, text, at) {
			continue
		}
		if own.bytes += line.length + int64(len(path)); own.tooMuch() {
			continue
		}
		matched := string(line.text)
		if line.text == nil {
			if matched, err = readAll(ctx, io.NewSectionReader(text, at, line.length), line.length); err != nil {
				return err
			}
		}
		own.lossy = own.lossy || misfit != nil || !utf8.ValidString(matched)
		own.matches = append(own.matches, SearchMatch{Path: s.prefix + Spell(path), Line: lineNumber(number), Text: excerpt.Valid(matched)})
	}
	if s.found = own; s.tooMuch() {
		return errTooManyMatches()
	}
	return nil
}

// matchLine streams a line again if it was too long to hold.
func (s *search) matchLine(ctx context.Context, line scannedLine, text io.ReaderAt, offset int64) bool {
	if line.text != nil {
		return s.query.match(ctx, line.text)
	}
	reader := borrowReader(ctx, io.NewSectionReader(text, offset, line.length))
	defer returnReader(reader)
	return s.query.matchStream(ctx, reader)
}

var errBinary = errors.New("the file holds a NUL byte")

type scannedLine struct {
	// text lacks the line end and lasts until the next read. It is nil if the line did not fit the buffer.
	text []byte
	// size counts the line end, and length does not.
	size, length int64
}

func nextLine(reader *bufio.Reader, allowNUL bool) (line scannedLine, err error) {
	var previous byte
	for {
		part, err := reader.ReadSlice('\n')
		whole := line.size == 0
		line.size += int64(len(part))
		switch {
		case !allowNUL && bytes.IndexByte(part, 0) >= 0:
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
