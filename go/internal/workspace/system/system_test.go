package system

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/wasm"
	"example.com/gg/internal/workspace/files"
)

// door is a guest with a /workspace and a /tmp, which each hold "a". Their folder also holds "beside". It is its own Gate.
type door struct {
	*System
	t               *testing.T
	dir             string
	workspace, temp int
	denied          []Action
	noted           []string
}

func (d *door) Standing(action Action) (granted, free bool) {
	return !slices.Contains(d.denied, action), !slices.Contains(d.denied, action)
}

func (d *door) Admit(access Access) error {
	if slices.Contains(d.denied, access.Action) {
		return apierror.New(apierror.Unavailable, "denied")
	}
	return nil
}

func (d *door) Note(access Access, refusal *apierror.Error) error {
	if d.noted = append(d.noted, fmt.Sprint(access)); refusal != nil {
		d.noted[len(d.noted)-1] += " " + string(refusal.Code)
	}
	return nil
}

func mounted(t *testing.T, denied ...Action) *door {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for _, name := range []string{"workspace/a", "temp/a", "beside"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(dir+"/"+name), 0o777))
		require.NoError(t, os.WriteFile(dir+"/"+name, []byte("old"), 0o644))
	}
	return enter(t, dir, denied...)
}

func enter(t *testing.T, dir string, denied ...Action) *door {
	workspace, err := files.Open(dir+"/workspace", files.Options{})
	require.NoError(t, err)
	d := &door{t: t, dir: dir, denied: denied}
	d.System = New(Options{Mounts: []Mount{{dir + "/workspace", "/workspace"}, {dir + "/temp", "/tmp"}}, Temp: dir + "/temp", Workspace: workspace, Gate: d})
	t.Cleanup(func() {
		for fd := range d.open {
			d.close(fd)
		}
		assert.NoError(t, workspace.Close())
	})
	for i, fd := range []*int{&d.workspace, &d.temp} {
		*fd, _, err = d.Mount(i)
		require.NoError(t, err)
	}
	return d
}

func (d *door) in(name string) wasm.Path  { return wasm.Path{Dir: d.workspace, Name: name} }
func (d *door) tmp(name string) wasm.Path { return wasm.Path{Dir: d.temp, Name: name} }

func (d *door) close(fd int) {
	d.Closing(fd)
	assert.NoError(d.t, unix.Close(fd))
}

func (d *door) must(at wasm.Path, flags int) int {
	fd, err := d.Open(at, flags)
	require.NoError(d.t, err)
	return fd
}

func (d *door) try(at wasm.Path, flags int) error {
	fd, err := d.Open(at, flags)
	if err == nil {
		d.close(fd)
	}
	return err
}

func (d *door) opened(fd int, path string) Place {
	number, err := d.Number(fd)
	require.NoError(d.t, err)
	return Place{Open: uint64(number), Path: []byte(path), Follow: true}
}

func at(path string) Place {
	return Place{Base: []byte("/workspace"), Path: []byte(path), Follow: true}
}

func first[T any](value T, _ error) T { return value }

const replacing = unix.O_WRONLY | unix.O_CREAT | unix.O_TRUNC

func TestNothingOutsideTheMountsIsReached(t *testing.T) {
	d := mounted(t)
	require.NoError(t, os.Symlink("../beside", d.dir+"/workspace/relative"))
	require.NoError(t, os.Symlink(d.dir+"/beside", d.dir+"/workspace/absolute"))
	require.NoError(t, os.Symlink("..", d.dir+"/workspace/up"))
	before := first(os.Stat(d.dir))
	for _, path := range []string{"../beside", "relative", "absolute", "up/beside", "up/", "..", d.dir + "/beside"} {
		for _, place := range []Place{at(path), d.opened(d.workspace, path)} {
			assert.Equal(t, Status{Errno: first(d.ChangeMode(place, 0, false))}, first(d.Describe(place)), path)
			assert.NotZero(t, first(d.CheckAccess(place, 0)), path)
			assert.Empty(t, first(d.ReadDirectory(place, 0, 4096)).Entries, path)
		}
		for _, flags := range []int{unix.O_RDONLY, unix.O_PATH, unix.O_RDWR, replacing} {
			assert.Error(t, d.try(d.in(path), flags), path)
		}
		assert.Error(t, d.Link(d.in(path), d.in("hard"), true), path)
		assert.Error(t, d.SetTimes(d.in(path), true, make([]unix.Timespec, 2)), path)
		_ = d.SetTimes(d.in(path), false, make([]unix.Timespec, 2))
	}
	for _, path := range []string{"../beside", "up/beside", "up/new", "up/", "..", d.dir + "/beside"} {
		assert.Error(t, d.Remove(d.in(path), false), path)
		assert.Error(t, d.MakeDir(d.in(path)), path)
		assert.Error(t, d.Rename(d.in(path), d.in("moved")), path)
		assert.Error(t, d.Rename(d.in("a"), d.in(path)), path)
		assert.Error(t, d.Symlink("a", d.in(path)), path)
	}
	assert.Equal(t, errnos[unix.EBADF], first(d.Describe(Place{Open: 7})).Errno)
	assert.Equal(t, before.ModTime(), first(os.Stat(d.dir)).ModTime())
	assert.EqualValues(t, 0o644, first(os.Stat(d.dir+"/beside")).Mode())
	assert.Equal(t, "old", string(first(os.ReadFile(d.dir+"/beside"))))
}

func TestEachActionPassesTheGateOnlyInTheWorkspace(t *testing.T) {
	errno := func(number Errno, err error) error {
		if number == errnos[unix.EACCES] {
			return unix.EACCES
		}
		assert.Zero(t, number)
		return err
	}
	type path = func(string) wasm.Path
	for action, do := range map[Action]func(*door, path) error{
		Stat: func(d *door, in path) error { return d.try(in("a"), unix.O_PATH) },
		Read: func(d *door, in path) error { return d.try(in("a"), unix.O_RDONLY) },
		List: func(d *door, in path) error {
			return errno(first(d.ReadDirectory(d.opened(in("").Dir, ""), 0, 99)).Errno, nil)
		},
		Write:   func(d *door, in path) error { return d.try(in("a"), unix.O_RDONLY|unix.O_TRUNC) },
		Edit:    func(d *door, in path) error { return d.try(in("a"), unix.O_WRONLY|unix.O_CREAT) },
		MakeDir: func(d *door, in path) error { return d.MakeDir(in("b")) },
		Remove:  func(d *door, in path) error { return d.Remove(in("a"), false) },
		Move:    func(d *door, in path) error { return d.Rename(in("a"), in("b")) },
		Link:    func(d *door, in path) error { return d.Link(in("a"), in("b"), false) },
		SetMode: func(d *door, in path) error {
			return errno(d.ChangeMode(d.opened(d.must(in("a"), 0), ""), 0o600, true))
		},
		SetTimes: func(d *door, in path) error {
			return d.SetTimes(wasm.Path{Dir: d.must(in("a"), 0)}, true, make([]unix.Timespec, 2))
		},
	} {
		d := mounted(t, action)
		before := first(os.Stat(d.dir + "/workspace/a")).Sys()
		assert.NoError(t, do(d, d.tmp), action)
		assert.Empty(t, d.noted, action)
		assert.Equal(t, unix.EACCES, do(d, d.in), action)
		assert.Equal(t, before, first(os.Stat(d.dir+"/workspace/a")).Sys(), action)
		assert.NoFileExists(t, d.dir+"/workspace/b")
		require.Len(t, d.noted, 1, action)
		d.denied, d.noted = nil, nil
		assert.NoError(t, do(d, d.in), action)
		assert.Equal(t, action.Changes(), len(d.noted) == 1, action)
	}
}

func TestTmpIsNoWayRoundTheGate(t *testing.T) {
	d := mounted(t, Read, Write)
	assert.Equal(t, unix.EXDEV, d.Link(d.in("a"), d.tmp("b"), false))
	assert.Equal(t, unix.EXDEV, d.Link(d.tmp("a"), d.in("b"), false))
	assert.Equal(t, unix.EXDEV, d.Rename(d.in("a"), d.tmp("b")))
	assert.Equal(t, unix.EACCES, d.try(d.in("a"), unix.O_RDWR))
	require.NoError(t, d.MakeDir(d.tmp("folder")))
	folder := d.must(d.tmp("folder"), unix.O_DIRECTORY)
	require.NoError(t, d.Rename(d.tmp("folder"), d.in("folder")))
	assert.Equal(t, unix.EACCES, d.try(wasm.Path{Dir: folder, Name: "new"}, replacing))
	assert.Equal(t, []string{"{read a } unavailable", "{move /tmp/folder folder}", "{write folder/new } unavailable"}, d.noted)
}

func TestANewFileGetsItsModeUnaskedButNeverSetUserID(t *testing.T) {
	d := mounted(t, SetMode)
	made := d.opened(d.must(d.in("new"), replacing), "")
	assert.Equal(t, errnos[unix.EPERM], first(d.ChangeMode(made, 0o4700, true)))
	assert.Zero(t, first(d.ChangeMode(made, 0o700, true)))
	assert.EqualValues(t, unix.S_IFREG|0o700, first(d.Describe(at("new"))).Mode)
}

func TestAFileThatChangedSinceItWasReadIsNotReplaced(t *testing.T) {
	d := mounted(t)
	other := enter(t, d.dir)
	require.NoError(t, d.try(d.in("a"), unix.O_RDONLY))
	require.NoError(t, other.try(other.in("a"), unix.O_WRONLY))
	assert.Equal(t, unix.EACCES, d.try(d.in("a"), replacing))
	assert.Equal(t, []string{"{write a } conflict"}, d.noted)
	assert.Equal(t, "old", string(first(os.ReadFile(d.dir+"/workspace/a"))))
	require.NoError(t, d.try(d.in("a"), unix.O_RDONLY))
	assert.NoError(t, d.try(d.in("a"), replacing))
}

func TestAFIFOIsNotWaitedFor(t *testing.T) {
	d := mounted(t)
	require.NoError(t, unix.Mkfifo(d.dir+"/workspace/fifo", 0o600))
	assert.Equal(t, unix.ENXIO, d.try(d.in("fifo"), unix.O_WRONLY))
	assert.NoError(t, d.try(d.in("fifo"), unix.O_RDONLY))
}

func TestOpenFilesAreCountedExactly(t *testing.T) {
	d := mounted(t)
	var last int
	for range MaxOpenFiles {
		last = d.must(d.in("a"), unix.O_RDONLY)
	}
	assert.ErrorContains(t, d.try(d.tmp("a"), unix.O_RDONLY), "too many files are open")
	d.close(last)
	assert.NoError(t, d.try(d.tmp("a"), unix.O_RDONLY))
}

func TestTmpIsCountedByWhatItHolds(t *testing.T) {
	d := mounted(t)
	own, outside := d.must(d.tmp("a"), unix.O_WRONLY), d.must(d.in("a"), unix.O_WRONLY)
	for range 5 {
		assert.NoError(t, d.Writing(own, MaxTemp/2), "nothing was really written")
	}
	assert.NoError(t, d.Writing(outside, MaxTemp))
	assert.ErrorContains(t, d.Writing(own, MaxTemp), "/tmp is full")
}
