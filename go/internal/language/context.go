package language

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/wasm/componentize"
)

const (
	// defaultCompileTimeout bounds a Compiler that states no timeout of its own.
	defaultCompileTimeout = 120 * time.Second
	// maxCompilerOutput is how much of each end of each of a compiler's streams is kept.
	maxCompilerOutput = 2 << 20
	// stderrTail is how much of a broken compiler's output its Toolchain error quotes.
	stderrTail = 2 << 10
)

// Context is an arm's only way to make files and start processes. It is made anew for each preparation.
type Context struct {
	context.Context
	workspace *Workspace

	// Optimise asks for a build that runs fast rather than one that is made fast. It must behave the same.
	Optimise bool
	// Observe, if set, is told how long each stage of the preparation took.
	Observe func(stage string, took time.Duration)
	// Wrote, if set, is shown each file that the arm writes for its compiler.
	Wrote func(name string, data []byte)
	// Evaluator is behind Evaluate. The sandbox supplies it.
	Evaluator Evaluator
}

// NewContext starts a preparation in w, which no other preparation may be using.
func NewContext(ctx context.Context, w *Workspace) *Context {
	w.begin()
	return &Context{Context: ctx, workspace: w}
}

// Dir returns the working directory, which held only code modules when this preparation began.
func (c *Context) Dir() (string, error) { return c.workspace.workDir() }

// WriteFile writes a file in the working directory.
func (c *Context) WriteFile(name string, data []byte) error {
	if c.Wrote != nil {
		c.Wrote(name, data)
	}
	return c.workspace.writeFile(name, data)
}

// ModuleDir returns the folder for a code module's build, as a path from the working directory. It outlasts preparations.
func ModuleDir(key string) string { return modulesEntry + "/" + key }

// ResetModule gives a key an empty ModuleDir. An arm that keeps files for a module calls it before it builds one.
func (c *Context) ResetModule(key string) error { return c.workspace.resetModule(key) }

// ReadFile reads a file from the working directory.
func (c *Context) ReadFile(name string) ([]byte, error) { return c.workspace.readFile(name) }

// Holds reports whether all these files are in the working directory.
func (c *Context) Holds(names ...string) bool {
	dir, err := c.Dir()
	return err == nil && !slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err != nil
	})
}

// Compiler is one run of a toolchain's program.
type Compiler struct {
	// Stage names the run in timings and errors, such as "compile" or "link".
	Stage string
	Path  string
	Args  []string
	// Trees are the folders that it may read and run, beside Path itself, the system's libraries and the workspace.
	Trees []string
	// Env is added to an environment that holds only HOME, TMPDIR and XDG_*, all inside the workspace.
	Env     []string
	Timeout time.Duration
	// Stdin is its standard input, which it may also open as StdinPath.
	Stdin []byte
	// Stdout, if set, takes the whole standard output, of which Output would keep only the ends.
	Stdout io.Writer
	// LastWords tell a ceiling, which is the author's fault, from a crash.
	LastWords LastWords
}

// MallocTuning, in a Compiler's Env, has glibc grow the heap in a few huge pages, which spares a short run most of its
// page faults.
const MallocTuning = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=33554432"

// Output is what a compiler that ran to its own end left behind.
type Output struct {
	Code           int
	Stdout, Stderr string
}

// Run runs a compiler in the working directory. One that is missing, is killed or hangs is a Toolchain error, and one
// that meets a ceiling is a Compile error.
func (c *Context) Run(compiler Compiler) (Output, error) {
	defer c.timeStage(compiler.Stage, time.Now())
	defer func() {
		if c.Err() != nil {
			c.workspace.dismissAll()
		}
	}()
	dir, err := c.Dir()
	if err != nil {
		return Output{}, err
	}
	if c.Err() != nil {
		return Output{}, c.Err()
	}
	p, err := c.workspace.process(compiler, dir)
	if err != nil {
		return Output{}, compiler.mishap(launch.Exit{}, err, Output{})
	}
	return p.finish(c, compiler)
}

// Step runs a compiler that must succeed, and says whose fault a failure is. rejection reads the output, in which paths
// count from the working directory, and returns nil if that does not blame the author.
func (c *Context) Step(compiler Compiler, rejection func(Output) *Error) error {
	out, err := c.Run(compiler)
	if err != nil || out.Code == 0 {
		return err
	}
	dir, err := c.Dir()
	if err != nil {
		return err
	}
	relative := strings.NewReplacer(dir+"/", "").Replace
	if rejected := rejection(Output{Code: out.Code, Stdout: relative(out.Stdout), Stderr: relative(out.Stderr)}); rejected != nil {
		return rejected
	}
	return compiler.Unexplained(out)
}

func (compiler Compiler) timeout() time.Duration {
	return cmp.Or(compiler.Timeout, defaultCompileTimeout)
}

func (compiler Compiler) command(w *Workspace, dir string) launch.Command {
	return launch.Command{
		Path: compiler.Path, Args: compiler.Args, Dir: dir, Env: append(w.env(), compiler.Env...),
		Policy: compiler.policy(w), Memory: compilerMemory, FileSize: compilerFileSize,
	}
}

// mishap is the error for a compiler that did not run to its own end, or nil.
func (compiler Compiler) mishap(exit launch.Exit, err error, out Output) error {
	if exit.Code != 0 {
		if exhausted := compiler.exhaustion(out); exhausted != nil {
			return exhausted
		}
	}
	switch {
	case exit.OutOfCPU:
		return compiler.exceeded(compilerCPU.String() + " of processor time")
	case exit.Signal == syscall.SIGXFSZ:
		return compiler.fileExceeded()
	case err != nil:
		return compiler.broken("could not start: "+err.Error(), out)
	case exit.TimedOut:
		return compiler.broken(fmt.Sprintf("ran past its limit of %s", compiler.timeout()), out)
	case exit.Signal != 0:
		return compiler.broken(fmt.Sprintf("was ended by signal %d (%s)", exit.Signal, exit.Signal), out)
	}
	return nil
}

// Unexplained is the error for a compiler that failed without a diagnostic in an authored file. It is a Toolchain
// error, unless a file grew too large.
func (compiler Compiler) Unexplained(out Output) *Error {
	if fileTooLarge(out.Stdout + out.Stderr) {
		return compiler.fileExceeded()
	}
	return compiler.broken(fmt.Sprintf("failed with exit status %d", out.Code), out)
}

func (compiler Compiler) broken(how string, out Output) *Error {
	message := fmt.Sprintf("the %s step (%s) %s", compiler.Stage, compiler.Path, how)
	if said := strings.TrimSpace(out.Stdout + out.Stderr); said != "" {
		message += ":\n" + excerpt.Tail(said, stderrTail)
	}
	return &Error{Band: Toolchain, Message: message}
}

// Componentize readies a wasip1 core module, which carries its component type, to run as a component.
// The offsets in a fault's frames are offsets into its result.
func (c *Context) Componentize(module []byte) ([]byte, error) {
	defer c.timeStage("componentize", time.Now())
	return componentize.AddShell(module)
}

// WarmComponentizer loads the componentizer, for an arm's WarmUp.
func (c *Context) WarmComponentizer() error { return componentize.Load() }

func (c *Context) timeStage(stage string, start time.Time) {
	if c.Observe != nil {
		c.Observe(stage, time.Since(start))
	}
}
