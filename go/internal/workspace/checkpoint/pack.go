package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"os"
)

var errDamaged = errors.New("the kept contents are damaged")

// pack is a file of files' contents, end to end, each of them once.
type pack struct {
	file   *os.File
	end    int64
	places map[sum]int64
	buffer []byte
	// unwritten is the pack's last part, until flush.
	unwritten []byte
}

func openPack(path string) (*pack, error) {
	file, err := openOwn(path, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return nil, err
	}
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &pack{file: file, end: end, places: map[sum]int64{}, buffer: make([]byte, smallFile)}, nil
}

// add gives e the sum of what source holds and, if there is room or the pack has it already, its place.
func (p *pack) add(e *entry, source io.Reader, room bool) error {
	hash := sha256.New()
	var sink io.Writer = hash
	if room {
		sink = io.MultiWriter(hash, io.NewOffsetWriter(p.file, p.end))
	}
	size, err := io.CopyBuffer(sink, source, p.buffer)
	if err != nil {
		return errors.Join(err, p.file.Truncate(p.end))
	}
	e.Sum, e.Size = sum(hash.Sum(nil)), size
	p.place(e, room)
	return nil
}

// expect spares an empty pack's table from growing step by step.
func (p *pack) expect(files int) {
	if len(p.places) == 0 {
		p.places = make(map[sum]int64, files)
	}
}

// gather is add for a small file that has its sum, and waits to be written with others. The caller must flush.
func (p *pack) gather(e *entry, data []byte, room bool) (added bool) {
	if added = p.place(e, room); added {
		p.unwritten = append(p.unwritten, data...)
	}
	return added
}

func (p *pack) flush() error {
	_, err := p.file.WriteAt(p.unwritten, p.end-int64(len(p.unwritten)))
	p.unwritten = p.unwritten[:0]
	return err
}

// place reports whether e's contents are new, and now belong at the pack's end.
func (p *pack) place(e *entry, room bool) bool {
	if e.At, e.Kept = p.places[e.Sum]; e.Kept || !room {
		return false
	}
	e.At, e.Kept, p.places[e.Sum] = p.end, true, p.end
	p.end += e.Size
	return true
}

// take copies e's contents from another pack. If that fails, e is no longer kept.
func (p *pack) take(e *entry, from *pack) {
	if at, have := p.places[e.Sum]; have {
		e.At, e.Kept = at, true
	} else if e.Kept && p.add(e, io.NewSectionReader(from.file, e.At, e.Size), true) != nil {
		e.Kept = false
	}
}

// copyTo fails if what it wrote does not have e's sum.
func (p *pack) copyTo(w io.Writer, e entry) error {
	hash := sha256.New()
	_, err := io.CopyBuffer(io.MultiWriter(w, hash), io.NewSectionReader(p.file, e.At, e.Size), p.buffer)
	if err == nil && sum(hash.Sum(nil)) != e.Sum {
		return errDamaged
	}
	return err
}

// contents are a file's bytes or a link's target. Anything else has none.
func (p *pack) contents(e entry) ([]byte, error) {
	if !e.isFile() {
		return []byte(e.Target), nil
	}
	var data bytes.Buffer
	err := p.copyTo(&data, e)
	return data.Bytes(), err
}
