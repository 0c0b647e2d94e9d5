package launch

import (
	"io"
	"os"
	"sync"
	"time"
)

// streams are the pipes of a command that is not gg's own child.
type streams struct {
	// theirs are its standard input, output and error, and ours the other ends.
	theirs, ours []*os.File
	copying      sync.WaitGroup
}

// openStreams starts copying. A command whose Stdout is its Stderr gets one pipe for both, which keeps their order.
func openStreams(c Command) (*streams, error) {
	s := &streams{}
	read, write, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.theirs, s.ours = []*os.File{read}, []*os.File{write}
	s.copying.Go(func() {
		if c.Stdin != nil {
			_, _ = io.Copy(write, c.Stdin)
		}
		_ = write.Close()
	})
	for i, to := range []io.Writer{c.Stdout, c.Stderr} {
		if i > 0 && to == c.Stdout {
			s.theirs = append(s.theirs, s.theirs[1])
			break
		}
		read, write, err := os.Pipe()
		if err != nil {
			s.drain()
			return nil, err
		}
		if to == nil {
			to = io.Discard
		}
		s.theirs, s.ours = append(s.theirs, write), append(s.ours, read)
		s.copying.Go(func() { _, _ = io.Copy(to, read) })
	}
	return s, nil
}

// drain waits for the last of the output, once the command and its descendants have ended.
func (s *streams) drain() {
	closeAll(s.theirs)
	for _, file := range s.ours {
		_ = file.SetDeadline(time.Now().Add(sweepTime)) // it may have passed a pipe to another command
	}
	s.copying.Wait()
	closeAll(s.ours)
}
