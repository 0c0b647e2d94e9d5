package sandbox

import (
	"bytes"
	"io"
	"strings"
	"sync"

	"example.com/gg/internal/text/excerpt"
)

// The limits on what a program prints.
const (
	maxLogLines     = 200
	maxLogBytes     = 16 << 10
	maxLogLineBytes = 2 << 10
	// printedEnds is how much of each end a model reads.
	printedEnds = 8 << 10
	// stderrEnds is how much of each end of stderr a failure's report quotes.
	stderrEnds = 4 << 10
)

// output keeps the ends of a guest's two streams, and their last lines as one log, in constant memory.
type output struct {
	mu         sync.Mutex
	lines      []string
	size       int
	suppressed int
	out, err   partialLine
	// outEnds also takes the logged lines, and bothEnds takes everything.
	outEnds, errEnds, bothEnds *excerpt.Ends
}

// partialLine is the start of a line that has not ended yet, and its whole length.
type partialLine struct {
	start  []byte
	length int
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}

func newOutput() *output {
	return &output{outEnds: excerpt.NewEnds(printedEnds), errEnds: excerpt.NewEnds(stderrEnds), bothEnds: excerpt.NewEnds(printedEnds)}
}

func (o *output) stdout() io.Writer {
	return writerFunc(func(p []byte) {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.write(o.outEnds, &o.out, p)
	})
}

func (o *output) stderr() io.Writer {
	return writerFunc(func(p []byte) {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.write(o.errEnds, &o.err, p)
	})
}

// log adds text as whole lines.
func (o *output) log(text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.write(o.outEnds, &partialLine{}, append(append(make([]byte, 0, len(text)+1), text...), '\n'))
}

func (o *output) write(stream *excerpt.Ends, line *partialLine, p []byte) {
	_, _ = stream.Write(p)
	_, _ = o.bothEnds.Write(p)
	// Of a flood of lines only the last can stay, so the rest need only be counted.
	if lost := bytes.Count(p, []byte("\n")) - maxLogLines; lost > 0 {
		cut := len(p)
		for range maxLogLines + 1 {
			cut = bytes.LastIndexByte(p[:cut], '\n')
		}
		o.suppressed += len(o.lines) + lost
		o.lines, o.size, *line, p = nil, 0, partialLine{}, p[cut+1:]
	}
	for len(p) > 0 {
		piece, rest, ended := bytes.Cut(p, []byte("\n"))
		line.start = append(line.start, piece[:min(len(piece), maxLogLineBytes-len(line.start))]...)
		line.length += len(piece)
		if ended {
			o.endLine(line)
		}
		p = rest
	}
}

func (o *output) endLine(line *partialLine) {
	text := excerpt.Valid(string(bytes.TrimSuffix(line.start, []byte("\r"))))
	if line.length > maxLogLineBytes || len(text) > maxLogLineBytes {
		text = excerpt.Head(text, maxLogLineBytes-len(lineCut(line.length)))
		text += lineCut(max(line.length-len(text), 1))
	}
	*line = partialLine{start: line.start[:0]}
	o.lines, o.size = append(o.lines, text), o.size+len(text)
	for len(o.lines) > maxLogLines || o.size > maxLogBytes {
		o.lines, o.size = o.lines[1:], o.size-len(o.lines[0])
		o.suppressed++
	}
}

// close ends any unfinished lines, and returns the log, how many lines it lost, and the ends of stderr.
func (o *output) close() (lines []string, suppressed int, stderr string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, line := range []*partialLine{&o.out, &o.err} {
		if line.length > 0 {
			o.endLine(line)
		}
	}
	return append([]string{}, o.lines...), o.suppressed, o.errEnds.String()
}

// printed is what a model reads of the output. A failure's report quotes stderr, as the arm explains it, so that is not said twice.
func (o *output) printed(failed bool) string {
	o.mu.Lock()
	defer o.mu.Unlock()
	ends := o.bothEnds
	if failed {
		ends = o.outEnds
	}
	return strings.TrimRight(ends.String(), " \t\r\n")
}
