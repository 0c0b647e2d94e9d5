package launch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"example.com/gg/internal/base/installed"
)

const (
	// worldTime bounds the wait for a world to start, or to answer.
	worldTime = 30 * time.Second
	// threadsPerProcess sets the kernel's own limit on a world's threads, which stops a fork bomb between two samples.
	threadsPerProcess = 8
)

// World is one agent's private processes, mounts and sockets, which last from command to command. bubblewrap makes it,
// and its first process is the launcher, which starts each command. It ends when it is closed, or when gg does.
type World struct {
	Layout
	// mu keeps a question to the launcher together with its answer.
	mu      sync.Mutex
	control *line
	ended   chan struct{}
	// posts are the links that lead from the world's /tmp to what it has of the host's.
	posts []string
	temp  os.FileInfo
}

// namespaces are the options with which bubblewrap works on this machine.
var namespaces = sync.OnceValues(func() (options []string, err error) {
	tries := [][]string{{"--unshare-user"}}
	if os.Getuid() == 0 {
		// In a user namespace, root would lose its power over other users' files in the workspace.
		tries = slices.Insert(tries, 0, nil)
	}
	for _, options = range tries {
		var w *World
		if w, err = startWorld(Layout{Policy: Policy{Read: []string{"/proc"}}, Bounds: Bounds{Memory: 1}}, options); err == nil {
			w.Close()
			break
		}
	}
	return options, err
})

// Worlds returns nil if this machine allows a World, and otherwise says why it does not.
func Worlds() error {
	_, err := namespaces()
	return err
}

// NewWorld starts one. The caller must Close it.
func NewWorld(layout Layout) (*World, error) {
	options, err := namespaces()
	if err != nil {
		return nil, err
	}
	return startWorld(layout, options)
}

func startWorld(layout Layout, options []string) (*World, error) {
	bubblewrap, err := installed.Path("toolchains/bubblewrap/bin/bwrap")
	if err != nil {
		return nil, err
	}
	launcher, err := launcherPath()
	if err != nil {
		return nil, err
	}
	if layout.Read = append(slices.Clone(layout.Read), launcher); !layout.ownTemp() {
		layout.Write = append(slices.Clone(layout.Write), layout.Temp)
	}
	flags, err := Command{Policy: layout.policy()}.launcherFlags()
	if err != nil {
		return nil, err
	}
	w := &World{Layout: layout, ended: make(chan struct{}), posts: layout.signposts()}
	w.temp, _ = os.Stat(layout.Temp)
	if w.control, err = newLine(syscall.SOCK_SEQPACKET); err != nil {
		return nil, err
	}
	mounts, files := layout.arguments(4)
	defer closeAll(files)
	if !layout.Network {
		mounts = append(mounts, "--unshare-net")
	}
	launcher = layout.Inside(launcher)
	cmd := exec.Command(bubblewrap, slices.Concat(options, mounts, []string{"--unshare-pid", "--unshare-ipc", "--as-pid-1", "--chdir", "/", "--", launcher},
		flags, []string{fmt.Sprint("-threads=", layout.Bounds.Processes*threadsPerProcess), "--", launcher, launcher, "serve"})...)
	var complaint bytes.Buffer
	cmd.Env, cmd.Dir, cmd.Stderr, cmd.ExtraFiles = []string{}, "/", &complaint, append([]*os.File{w.control.theirs}, files...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		w.control.close()
		return nil, err
	}
	w.control.begin()
	go func() {
		_ = cmd.Wait()
		close(w.ended)
	}()
	if _, err := w.answer(); err != nil {
		if w.Close(); !w.Alive() && complaint.Len() > 0 {
			err = errors.New(strings.TrimSpace(complaint.String()))
		}
		return nil, err
	}
	return w, nil
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// answer reads one of the launcher's, with its descriptor if it has one.
func (w *World) answer() (*os.File, error) {
	said, rights := make([]byte, 1024), make([]byte, syscall.CmsgSpace(4))
	_ = w.control.ours.SetReadDeadline(time.Now().Add(worldTime))
	n, rightsLength, _, _, err := w.control.ours.ReadMsgUnix(said, rights)
	if err != nil || string(said[:n]) != "ok" {
		return nil, cmp.Or(err, errors.New(strings.TrimSuffix(string(said[:n]), "\x00")))
	}
	if messages, _ := syscall.ParseSocketControlMessage(rights[:rightsLength]); len(messages) > 0 {
		if fds, _ := syscall.ParseUnixRights(&messages[0]); len(fds) > 0 {
			return os.NewFile(uintptr(fds[0]), "world"), nil
		}
	}
	return nil, nil
}

// Alive reports whether the world's processes are still there.
func (w *World) Alive() bool {
	select {
	case <-w.ended:
		return false
	default:
		return true
	}
}

// Intact is Alive, unless a cleaner of old files has taken away the folder that is the world's /tmp.
func (w *World) Intact() bool {
	now, _ := os.Stat(w.Temp)
	return w.Alive() && os.SameFile(now, w.temp)
}

// Close kills all that runs in the world.
func (w *World) Close() {
	_ = w.control.ours.CloseWrite()
	select {
	case <-w.ended:
	case <-time.After(sweepTime): // the kernel is still writing out what a store holds
	}
	w.control.close()
}

// Listen listens on the world's own loopback, at an address such as 127.0.0.1:0.
func (w *World) Listen(address string) (net.Listener, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, err := io.WriteString(w.control.ours, "listen "+address); err != nil {
		return nil, err
	}
	socket, err := w.answer()
	if err != nil {
		return nil, err
	}
	defer socket.Close()
	return net.FileListener(socket)
}

// Run is the package's Run, for a supervised command in this world. Its Path and Dir are the world's, and it has the world's Policy.
func (w *World) Run(ctx context.Context, c Command) (Exit, error) {
	limited, cancel := c.limit(ctx)
	defer cancel()
	for _, name := range w.posts {
		_ = os.Symlink(Moved(filepath.Join(tempPath, name)), filepath.Join(w.Temp, name)) // a file of the agent's own may have the name
	}
	l, err := newLine(syscall.SOCK_STREAM)
	if err != nil {
		return Exit{}, err
	}
	defer l.close()
	streams, err := openStreams(c)
	if err != nil {
		return Exit{}, err
	}
	defer streams.drain()
	if err := l.order(c); err != nil {
		return Exit{}, err
	}
	var fds []int
	for _, file := range append(streams.theirs, l.theirs) {
		fds = append(fds, int(file.Fd()))
	}
	if _, _, err := w.control.ours.WriteMsgUnix([]byte("run"), syscall.UnixRights(fds...), nil); err != nil {
		return Exit{}, err
	}
	l.begin()
	defer context.AfterFunc(limited, func() {
		_ = l.hangUp()
		_ = l.ours.SetReadDeadline(time.Now().Add(c.Bounds.Grace + sweepTime))
	})()
	exit, err := l.outcome(Exit{Code: -1, Signal: syscall.SIGKILL})
	if os.IsTimeout(err) { // a command has stopped its supervisor
		w.Close()
		err = nil
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return Exit{}, err
	}
	exit.TimedOut = limited.Err() != nil && exit.Signal != 0
	return exit, nil
}
