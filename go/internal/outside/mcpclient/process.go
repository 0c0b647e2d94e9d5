package mcpclient

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/gg/internal/launch"
)

const (
	// grace is how long a server has to end by itself once its input is closed.
	grace = time.Second
	// keptStderr is how much of the end of a server's standard error is kept, in bytes.
	keptStderr = 2 << 10
)

// inherited are the variables of gg's own that every server gets.
var inherited = []string{"HOME", "LANG", "LC_ALL", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "TZ", "USER"}

// process is a server that speaks on its standard input and output.
type process struct {
	transport *mcp.IOTransport
	kill      func()
	// ended is closed once how and stderr are final.
	ended  chan struct{}
	how    string
	stderr tail
	// sifted is closed once stray, which holds the lines of standard output that are not MCP, is final.
	sifted chan struct{}
	stray  tail
	stdout *os.File
}

func startProcess(e *entry) (*process, error) {
	variables := map[string]string{}
	for _, name := range inherited {
		if value, set := os.LookupEnv(name); set {
			variables[name] = value
		}
	}
	maps.Copy(variables, e.Env)
	variables[chainVariable] = e.chain
	var env []string
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		env = append(env, name+"="+variables[name])
	}
	if info, err := os.Stat(e.Cwd); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("its cwd, %s, is not a folder", e.Cwd)
	}
	path, err := findCommand(e.Command, e.Cwd, variables["PATH"])
	if err != nil {
		return nil, err
	}
	stdin, toServer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	fromServer, stdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, stdin.Close(), toServer.Close())
	}
	ctx, kill := context.WithCancel(context.Background())
	messages, sieve := io.Pipe()
	p := &process{
		transport: &mcp.IOTransport{Reader: messages, Writer: toServer, MaxLineLength: maxMessage},
		kill:      kill, ended: make(chan struct{}), sifted: make(chan struct{}), stdout: fromServer,
	}
	go func() {
		defer close(p.sifted)
		sieve.CloseWithError(sift(fromServer, sieve, &p.stray))
		_ = fromServer.Close()
	}()
	go func() {
		exit, err := launch.Run(ctx, launch.Command{
			Path: path, Args: e.Args, Dir: e.Cwd, Env: env, Stdin: stdin, Stdout: stdout, Stderr: &p.stderr, Supervise: true,
		})
		switch {
		case ctx.Err() != nil:
		case err != nil:
			p.how = err.Error()
		case exit.Code < 0:
			p.how = "it was ended by a signal: " + exit.Signal.String()
		default:
			p.how = fmt.Sprintf("it exited with status %d", exit.Code)
		}
		close(p.ended)
		_, _ = stdin.Close(), stdout.Close()
	}()
	return p, nil
}

// findCommand looks in the server's own PATH, and counts a relative path from its own folder.
func findCommand(command, dir, path string) (string, error) {
	folders, where := slices.DeleteFunc(filepath.SplitList(path), func(folder string) bool { return !filepath.IsAbs(folder) }), " on the PATH"
	if filepath.IsAbs(command) {
		folders, where = []string{"/"}, ""
	} else if strings.Contains(command, "/") {
		folders, where = []string{dir}, " in "+dir
	}
	for _, folder := range folders {
		if found, err := exec.LookPath(filepath.Join(folder, command)); err == nil {
			return found, nil
		}
	}
	return "", fmt.Errorf("there is no program %q%s", command, where)
}

// stop ends the server and all that it started.
func (p *process) stop() {
	_ = p.transport.Writer.Close()
	waitAtMost(grace, p.ended)
	p.kill()
	<-p.ended
	_ = p.transport.Reader.Close()
	waitAtMost(grace, p.sifted)
	_ = p.stdout.Close()
	<-p.sifted
}

// hasEnded does not wait.
func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// explain says why a stopped server failed. A broken pipe says less than the exit that broke it.
func (p *process) explain(err error) string {
	if errors.Is(err, errLongLine) {
		return errLongLine.Error()
	}
	return cmp.Or(p.how, err.Error())
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	*t = append(*t, data...)
	*t = (*t)[max(0, len(*t)-keptStderr):]
	return len(data), nil
}

// under puts a heading above what was kept, if anything was.
func (t tail) under(heading string) string {
	if text := strings.TrimSpace(strings.ToValidUTF8(string(t), "")); text != "" {
		return "\n" + heading + "\n" + text
	}
	return ""
}
