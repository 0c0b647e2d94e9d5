package shell

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/text/excerpt"
)

const (
	maxJobs = 32
	// maxUnread is how much of a background command's output waits to be read. Past it, the older half goes.
	maxUnread = 16 << 20
	// defaultWait is how long Read waits for a text, and stopGrace how long a command has to end by itself.
	defaultWait = 30 * time.Second
	stopGrace   = 2 * time.Second
)

// Progress is what a background command has done since it was last read.
type Progress struct {
	// Output has both streams, in the order in which they were written, and then what gg has to say of them.
	Output  string
	Running bool
	// ExitCode is nil while it runs, and after a signal.
	ExitCode *int32
}

// job is a background command, and the writer of its output.
type job struct {
	command launch.Command
	stop    context.CancelFunc
	// done is closed once exit, err and took are set.
	done chan struct{}
	exit launch.Exit
	err  error
	took time.Duration
	// told says that its end has been read.
	told bool

	printed chan struct{}
	mu      sync.Mutex
	unread  []byte
	dropped int64
}

func (j *job) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.unread = append(j.unread, p...); len(j.unread) > maxUnread {
		cut := len(j.unread) - maxUnread/2
		j.unread, j.dropped = j.unread[:copy(j.unread, j.unread[cut:])], j.dropped+int64(cut)
	}
	select {
	case j.printed <- struct{}{}:
	default:
	}
	return len(p), nil
}

func (j *job) running() bool {
	select {
	case <-j.done:
		return false
	default:
		return true
	}
}

// Start runs a command in the background, until it ends, is stopped or the Shell is closed.
func (s *Shell) Start(ctx context.Context, command string) (uint32, error) {
	if err := checkCommand(command); err != nil {
		return 0, err
	}
	if s.heldByJobs() >= maxJobs*maxUnread {
		return 0, errTooManyJobs()
	}
	launched, run, err := s.prepare(ctx, command)
	if err != nil {
		return 0, errCannotStart(err)
	}
	life, stop := context.WithCancel(context.Background())
	j := &job{stop: stop, done: make(chan struct{}), printed: make(chan struct{}, 1)}
	launched.Stdout, launched.Stderr, launched.Bounds.Grace, launched.Bounds.Linger = j, j, stopGrace, true
	j.command = launched
	go func() {
		defer close(j.done)
		start := time.Now()
		if j.exit, j.err = run(life, launched); errors.Is(j.err, context.Canceled) {
			j.exit, j.err = launch.Exit{Code: -1}, nil
		}
		j.took = time.Since(start)
	}()
	s.jobs = append(s.jobs, j)
	return uint32(len(s.jobs)), nil
}

// Unreported counts the background commands whose end has not been read, or is 0 if none is running.
func (s *Shell) Unreported() (count int) {
	if !slices.ContainsFunc(s.jobs, (*job).running) {
		return 0
	}
	for _, j := range s.jobs {
		if !j.told {
			count++
		}
	}
	return count
}

// heldByJobs is the most output that could be waiting to be read.
func (s *Shell) heldByJobs() (size int) {
	for _, j := range s.jobs {
		if j.running() {
			size += maxUnread
		} else {
			size += len(j.unread)
		}
	}
	return size
}

func (s *Shell) job(id uint32) (*job, error) {
	if id == 0 || int(id) > len(s.jobs) {
		return nil, errNoJob(id)
	}
	return s.jobs[id-1], nil
}

// Read returns what a background command has printed since it was last read. It first waits until that holds a text, if
// one is given, or the command ends, or the timeout passes.
func (s *Shell) Read(ctx context.Context, id uint32, until *string, timeoutSecs *float64) (Progress, error) {
	j, err := s.job(id)
	if err != nil {
		return Progress{}, err
	}
	var wait time.Duration
	if timeoutSecs != nil && *timeoutSecs != 0 {
		if wait, err = timeoutOf(timeoutSecs); err != nil {
			return Progress{}, err
		}
	} else if until != nil && timeoutSecs == nil {
		wait = defaultWait
	}
	leave := s.Attend(ctx)
	start := time.Now()
	found := j.await(ctx, until, wait)
	leave()
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return Progress{}, ctx.Err()
	case until != nil && !found && j.running():
		j.mu.Lock()
		defer j.mu.Unlock()
		end := excerpt.Valid(string(j.unread[max(len(j.unread)-maxEndBytes, 0):]))
		return Progress{}, errNotPrinted(*until, time.Since(start), Result{Output: withNote(end, s.explain(end, false)), Truncated: len(j.unread) > maxEndBytes})
	}
	return s.progress(j)
}

// await reports whether the text was printed.
func (j *job) await(ctx context.Context, until *string, wait time.Duration) bool {
	// searched counts from the start of all that is unread or dropped, so that no byte is searched twice.
	var searched int64
	found := func() bool {
		j.mu.Lock()
		defer j.mu.Unlock()
		from := max(searched-j.dropped-int64(len(*until)), 0)
		searched = j.dropped + int64(len(j.unread))
		return bytes.Contains(j.unread[from:], []byte(*until))
	}
	for timeout := time.After(wait); until == nil || !found(); {
		select {
		case <-j.printed:
			continue
		case <-j.done:
		case <-timeout:
		case <-ctx.Done():
		}
		return until != nil && found()
	}
	return true
}

// Stop ends a background command with all that it started, and returns the rest of its output.
func (s *Shell) Stop(_ context.Context, id uint32) (Progress, error) {
	j, err := s.job(id)
	if err != nil {
		return Progress{}, err
	}
	j.stop()
	<-j.done
	return s.progress(j)
}

func (s *Shell) progress(j *job) (Progress, error) {
	p := Progress{Running: j.running()}
	j.mu.Lock()
	whole := len(j.unread)
	// The rest of a character may be on its way.
	for start := whole - 1; p.Running && start >= max(whole-utf8.UTFMax, 0) && whole == len(j.unread); start-- {
		if utf8.RuneStart(j.unread[start]) && !utf8.FullRune(j.unread[start:]) {
			whole = start
		}
	}
	if p.Output = s.text(string(j.unread[:whole])); j.dropped > 0 {
		p.Output = outputDropped(j.dropped) + p.Output
	}
	j.unread, j.dropped = bytes.Clone(j.unread[whole:]), 0
	j.mu.Unlock()

	failed := !p.Running && j.exit.Code > 0
	p.Output = withNote(p.Output, s.explain(excerpt.Tail(p.Output, maxEndBytes), failed))
	if p.Running {
		return p, nil
	}
	if j.err != nil {
		return Progress{}, errCannotStart(j.err)
	}
	if j.exit.Code >= 0 {
		p.ExitCode = new(int32(j.exit.Code))
	}
	if j.told {
		return p, nil
	}
	if j.told = true; s.options.OnCommand != nil {
		s.options.OnCommand(j.command.Args[1], p.ExitCode, j.took)
	}
	if which := pastBound(j.exit, j.command.Bounds); which != "" {
		p.Output = withNote(p.Output, "[gg: "+which+".]\n")
	}
	return p, nil
}
