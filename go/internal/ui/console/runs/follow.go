package runs

import (
	"bytes"
	"io"
	"math"
	"os"
	"sync"
	"time"

	"example.com/gg/internal/base/recent"
	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/runlist"
)

const (
	// patience is how long one request reads. The next goes on from there, so a huge record delays no page.
	patience = 500 * time.Millisecond
	// headSize takes in the time on a record's first line, which tells it from another that has taken its place.
	headSize = 96
)

// The states of a run that has no status of its own.
const (
	live        = runlist.Live
	interrupted = runlist.Interrupted
	damaged     = runlist.Unreadable
	reading     = "reading"
)

// digest is what is kept of a record's lines.
type digest interface{ add(record.Line) }

// followers read each line of a record once, however often it is looked at.
type followers[D digest] struct {
	fresh func() D
	held  recent.Cache[string, *follower[D]]
}

type follower[D digest] struct {
	mu     sync.Mutex
	head   []byte
	cursor record.Cursor
	digest D
}

// progress is how far a record has been read, and why no further.
type progress struct {
	offset, size int64
	// live says that a process is writing the record, and behind that there was no time for the rest of it.
	live, behind bool
	err          error
}

// state is a run's status, or why it has none.
func (p progress) state(summary *record.SessionSummary) string {
	switch {
	case p.err != nil:
		return damaged
	case p.behind:
		return reading
	case summary != nil:
		return string(summary.Status)
	case p.live:
		return live
	}
	return interrupted
}

// look reads what is new in a record until the deadline, and lends its digest to use.
func (fs *followers[D]) look(file *os.File, deadline time.Time, use func(D, progress)) {
	f, found := fs.held.Get(file.Name())
	if !found {
		f = &follower[D]{}
		fs.held.Put(file.Name(), f)
	}
	f.mu.Lock()
	defer f.mu.Unlock()

	// This is asked first. A writer that has gone by now has written all that it will.
	p := progress{live: record.Live(file)}
	if info, err := file.Stat(); err == nil {
		p.size = info.Size()
	}
	head := make([]byte, headSize)
	n, _ := file.ReadAt(head, 0) // the scan meets any failure again
	if f.cursor.Offset == 0 || p.size < f.cursor.Offset || !bytes.HasPrefix(head[:n], f.head) {
		f.head, f.cursor, f.digest = head[:n], record.Cursor{}, fs.fresh()
	}
	from := f.cursor.Offset
	p.err = f.cursor.Scan(until{io.NewSectionReader(file, from, math.MaxInt64-from), func() bool {
		p.behind = f.cursor.Offset > from && f.cursor.Offset < p.size && time.Now().After(deadline)
		return p.behind
	}}, record.FileName, f.digest.add)
	p.offset = f.cursor.Offset
	use(f.digest, p)
}

// until is a reader that ends early once it is told to stop.
type until struct {
	io.Reader
	stop func() bool
}

func (u until) Read(buffer []byte) (int, error) {
	if u.stop() {
		return 0, io.EOF
	}
	return u.Reader.Read(buffer)
}
