package language

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"time"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/text/excerpt"
)

// StdinPath is the name by which a compiler opens its Stdin: as an input file, or after an @ as a file of arguments.
const StdinPath = "/proc/self/fd/0"

// maxWait is how long a compiler that was started ahead waits for its Run.
var maxWait = 5 * time.Minute

// waitingRoom holds a token for each compiler that waits, so that a crowd of agents does not keep a crowd of processes.
var waitingRoom = make(chan struct{}, 8)

// Ahead starts a compiler that reads all of its Stdin before it writes anything, so that it loads beside other work.
// The workspace's next Run of that Stage takes the process, if the two differ in nothing but Stdin and Timeout.
// That may be in a later preparation. A process serves one Run, and ends unused when the workspace closes, when a
// Run is cancelled, or after maxWait. Ahead is only a hint: without it, Run does the same more slowly.
func (c *Context) Ahead(compiler Compiler) {
	dir, err := c.Dir()
	w := c.workspace
	if err != nil || c.Err() != nil || w.waiting[compiler.Stage].serves(compiler, dir) {
		return
	}
	w.dismiss(compiler.Stage)
	select {
	case waitingRoom <- struct{}{}:
	default:
		return
	}
	p, err := startProcess(compiler, w, dir)
	if err != nil {
		<-waitingRoom
		return
	}
	p.patience = time.AfterFunc(maxWait, func() {
		p.close()
		<-waitingRoom
	})
	if w.waiting == nil {
		w.waiting = map[string]*process{}
	}
	w.waiting[compiler.Stage] = p
}

// Dismiss ends the compiler that waits for a stage, if there is one. A compiler that opens files of the workspace before
// its Stdin must not wait beyond its preparation, since they may change.
func (c *Context) Dismiss(stage string) { c.workspace.dismiss(stage) }

// process returns the process that waits to be this compiler, or else a new one.
func (w *Workspace) process(compiler Compiler, dir string) (*process, error) {
	if p := w.waiting[compiler.Stage]; p.serves(compiler, dir) && p.stopWaiting() {
		delete(w.waiting, compiler.Stage)
		return p, nil
	}
	return startProcess(compiler, w, dir)
}

func (w *Workspace) dismiss(stage string) {
	if p := w.waiting[stage]; p != nil {
		p.stopWaiting()
		p.close()
		delete(w.waiting, stage)
	}
}

func (w *Workspace) dismissAll() {
	for stage := range w.waiting {
		w.dismiss(stage)
	}
}

// process is one run of a compiler, which may begin before its input is known.
type process struct {
	compiler Compiler
	dir      os.FileInfo
	stdin    *os.File
	kill     func()
	// patience ends a process that was started ahead and is not wanted.
	patience *time.Timer

	// The fields below done may be read once it is closed.
	done           chan struct{}
	stdout, stderr *excerpt.Ends
	printed, said  *meter
	exit           launch.Exit
	err            error
}

func startProcess(compiler Compiler, w *Workspace, dir string) (_ *process, err error) {
	p := &process{
		compiler: compiler, done: make(chan struct{}),
		stdout: excerpt.NewEnds(maxCompilerOutput), stderr: excerpt.NewEnds(maxCompilerOutput),
	}
	if p.dir, err = os.Stat(dir); err != nil {
		return nil, err
	}
	var stdin *os.File
	if stdin, p.stdin, err = os.Pipe(); err != nil {
		return nil, err
	}
	alive, kill := context.WithCancel(context.Background())
	p.kill = kill
	p.printed, p.said = &meter{to: cmp.Or[io.Writer](compiler.Stdout, p.stdout), stop: kill}, &meter{to: p.stderr, stop: kill}
	command := compiler.command(w, dir)
	command.Stdin, command.Stdout, command.Stderr, command.CPU = stdin, p.printed, p.said, compilerCPU
	go func() {
		defer close(p.done)
		p.exit, p.err = launch.Run(alive, command)
		// The second frees a writer even if a stray descendant holds the pipe.
		_, _ = stdin.Close(), p.stdin.Close()
	}()
	return p, nil
}

// serves reports whether p is alive and is what a Run of compiler in dir would start.
func (p *process) serves(compiler Compiler, dir string) bool {
	if p == nil {
		return false
	}
	select {
	case <-p.done:
		return false
	default:
	}
	now, err := os.Stat(dir)
	started := p.compiler
	return err == nil && os.SameFile(now, p.dir) && started.Path == compiler.Path && started.Stdout == compiler.Stdout &&
		slices.Equal(started.Args, compiler.Args) && slices.Equal(started.Trees, compiler.Trees) && slices.Equal(started.Env, compiler.Env)
}

// stopWaiting reports whether it came before the end of p's patience.
func (p *process) stopWaiting() bool {
	inTime := p.patience.Stop()
	if inTime {
		<-waitingRoom
	}
	return inTime
}

// finish gives p the compiler's input and waits for its end.
func (p *process) finish(ctx context.Context, compiler Compiler) (Output, error) {
	defer p.kill()
	limited, cancel := context.WithTimeout(ctx, compiler.timeout())
	defer cancel()
	spare := context.AfterFunc(limited, p.kill)
	// A compiler that stops reading says why in its own way.
	_, _ = p.stdin.Write(compiler.Stdin)
	_ = p.stdin.Close()
	<-p.done
	inTime := spare()

	out := Output{Code: p.exit.Code, Stdout: p.stdout.String(), Stderr: p.stderr.String()}
	switch {
	case ctx.Err() != nil:
		return out, ctx.Err()
	case p.printed.over() || p.said.over():
		return out, compiler.exceeded(size(compilerOutput) + " of output")
	case !inTime && p.err != nil:
		return out, compiler.mishap(launch.Exit{TimedOut: true}, nil, out)
	}
	return out, compiler.mishap(p.exit, p.err, out)
}

// close kills the process and waits until it is reaped.
func (p *process) close() {
	p.kill()
	<-p.done
}
