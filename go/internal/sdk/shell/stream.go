package shell

import (
	"strings"

	"example.com/gg/internal/text/excerpt"
)

// stream takes one of a command's outputs.
type stream struct {
	*excerpt.Last
	// whole has all of it, unless its size passes most.
	whole      strings.Builder
	size, most int64
	// saved is nil unless output is offloaded.
	saved *savedFile
}

func newStream(most int64) *stream { return &stream{Last: excerpt.NewLast(maxEndBytes), most: most} }

func (s *stream) Write(p []byte) (int, error) {
	if s.saved != nil {
		s.saved.add(p)
	}
	if s.size += int64(len(p)); s.size <= s.most {
		s.whole.Grow(len(p))
		s.whole.Write(p)
	}
	return s.Last.Write(p)
}

// end is the last of what a command printed.
func (s *Shell) end(stdout, stderr *stream) Result {
	out, outCut := stdout.Text()
	errOut, errCut := stderr.Text()
	end := excerpt.Tail(out+errOut, maxEndBytes)
	offload := s.options.Offload
	if offload != nil {
		stdout.saved.close()
		stderr.saved.close()
		end = offload.tail(end)
	}
	result := Result{Output: end, Truncated: outCut || errCut || len(end) < len(out)+len(errOut)}
	if offload != nil && result.Truncated {
		result.Output = withNote(end, offloadNote(stdout.saved, stderr.saved))
	}
	return result
}
