package shell

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"example.com/gg/internal/workspace/files"
)

// How much output is saved: of one stream, and in one folder.
const (
	maxSavedStream = 64 << 20
	maxSavedInAll  = 1 << 30
)

// Offload says how much of a saved output a program still gets.
type Offload struct {
	MaxLines, MaxChars int
}

func (o *Offload) tail(text string) string {
	start, lines := len(text), 1
	for chars := 0; start > 0 && chars < o.MaxChars; chars++ {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		if r == '\n' && start < len(text) {
			if lines++; lines > o.MaxLines {
				break
			}
		}
		start -= size
	}
	return text[start:]
}

// archive is the folder of saved output: N.stdout and N.stderr for the Nth command.
type archive struct {
	dir string
	// last is the highest number in use, once the folder has been listed.
	last   int
	listed bool

	// mu guards room, which a command's two streams draw on at once.
	mu   sync.Mutex
	room int64
}

// next makes the files of one command. A failure is kept for the note, as it is no reason not to run the command.
func (a *archive) next() (stdout, stderr *savedFile) {
	err := a.prepare()
	a.last++
	create := func(stream string) *savedFile {
		name := fmt.Sprintf("%d.%s", a.last, stream)
		f := &savedFile{archive: a, path: files.OutputRoot + "/" + name, err: err}
		if err == nil {
			f.file, f.err = os.OpenFile(filepath.Join(a.dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		}
		return f
	}
	return create("stdout"), create("stderr")
}

// prepare makes the folder, and takes account of what an earlier process of the same run left there.
func (a *archive) prepare() error {
	if err := os.MkdirAll(a.dir, 0o700); err != nil || a.listed {
		return err
	}
	entries, err := os.ReadDir(a.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		stem, _, _ := strings.Cut(entry.Name(), ".")
		if number, err := strconv.Atoi(stem); err == nil {
			a.last = max(a.last, number)
		}
		if info, err := entry.Info(); err == nil {
			a.take(info.Size())
		}
	}
	a.listed = true
	return nil
}

// take uses up to size bytes of the folder's room, and returns how many there were.
func (a *archive) take(size int64) int64 {
	a.mu.Lock()
	defer a.mu.Unlock()
	size = min(size, a.room)
	a.room -= size
	return size
}

// savedFile holds the start of one stream.
type savedFile struct {
	archive *archive
	file    *os.File
	// path is the one that programs read it by.
	path string
	// err is what stopped the saving, unless a limit did.
	err           error
	printed, size int64
	lines         lineStats
}

func (f *savedFile) add(p []byte) {
	f.printed += int64(len(p))
	if f.err != nil {
		return
	}
	if p = p[:f.archive.take(min(int64(len(p)), maxSavedStream-f.size))]; len(p) > 0 {
		var n int
		n, f.err = f.file.Write(p)
		f.size += int64(n)
		f.lines.add(p[:n])
	}
}

func (f *savedFile) close() {
	f.lines.finish()
	if f.file != nil {
		_ = f.file.Close()
	}
}
