package checkpoint

import (
	"cmp"
	"crypto/sha256"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Small files are read by up to maxReaders goroutines, each of which takes a batch of names at a time.
const maxReaders, batch = 8, 256

// keepSmall leaves a file that it cannot read to be known by its stamp.
func (s *survey) keepSmall() {
	var readers sync.WaitGroup
	var taken atomic.Int64
	var mu sync.Mutex
	read := func(buffer []byte) {
		for s.ctx.Err() == nil {
			from := int(taken.Add(batch)) - batch
			if from >= len(s.touched) {
				return
			}
			for _, t := range s.touched[from:min(from+batch, len(s.touched))] {
				if data, ok := s.readSmall(t, buffer); ok {
					mu.Lock()
					s.gather(&t.now.entry, data)
					mu.Unlock()
				}
			}
		}
	}
	for range min(runtime.GOMAXPROCS(0), maxReaders, 1+len(s.touched)/batch) - 1 {
		readers.Go(func() { read(make([]byte, smallFile)) })
	}
	read(s.copy.buffer)
	readers.Wait()
	s.err = cmp.Or(s.err, s.copy.flush())
}

// readSmall gives a small file its sum.
func (s *survey) readSmall(t touch, buffer []byte) (data []byte, ok bool) {
	if !t.now.isFile() || t.now.Stamp.Size > smallFile {
		return nil, false
	}
	file, err := s.root.read(t.name)
	if err != nil {
		return nil, false
	}
	defer file.close()
	size, err := io.ReadFull(file, buffer[:t.now.Stamp.Size])
	if err != nil && err != io.ErrUnexpectedEOF {
		return nil, false
	}
	t.now.Sum, t.now.Size = sha256.Sum256(buffer[:size]), int64(size)
	return buffer[:size], true
}

func (s *survey) gather(e *entry, data []byte) {
	if s.copy.gather(e, data, e.Size < s.small) {
		s.small -= e.Size
	}
	if len(s.copy.unwritten) >= smallFile {
		s.err = cmp.Or(s.err, s.copy.flush())
	}
}

// keepLarge takes the smallest first. It leaves a file that it cannot read, or has no room for, to be known by its stamp.
func (s *survey) keepLarge() {
	var large []touch
	for _, t := range s.touched {
		if size := t.now.Stamp.Size; t.now.isFile() && size > smallFile && size <= maxFile {
			large = append(large, t)
		}
	}
	slices.SortStableFunc(large, func(a, b touch) int { return cmp.Compare(a.now.Stamp.Size, b.now.Stamp.Size) })
	for _, t := range large {
		size := t.now.Stamp.Size
		room, mayBeKept := size < s.large, t.before != nil && t.before.Kept && t.before.Size == size
		if s.ctx.Err() != nil || !room && !mayBeKept {
			continue
		}
		if file, err := s.root.read(t.name); err == nil {
			end := s.copy.end
			_ = s.copy.add(&t.now.entry, io.LimitReader(file, size), room)
			s.large -= s.copy.end - end
			file.close()
		}
	}
}
