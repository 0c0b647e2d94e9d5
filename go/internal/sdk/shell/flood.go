package shell

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
)

// maxPrinted is how much a command may print on its two streams together.
const maxPrinted = 256 << 20

var errFlood = errors.New("the command printed too much")

// flood stops a command that prints without end, long before its timeout would.
type flood struct {
	printed atomic.Int64
	stop    context.CancelCauseFunc
}

func (f *flood) Write(p []byte) (int, error) {
	if f.printed.Add(int64(len(p))) > maxPrinted {
		f.stop(errFlood)
	}
	return len(p), nil
}

func (f *flood) watch(stream io.Writer) io.Writer { return io.MultiWriter(stream, f) }
