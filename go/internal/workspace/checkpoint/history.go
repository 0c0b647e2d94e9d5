package checkpoint

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// version is that of everything in the checkpoints' folder.
const version = 1

const (
	// folderName is the checkpoints' folder, inside a run's.
	folderName = "checkpoints"
	// aboutFile holds the version, a line end and the workspace's path. stepsFile holds frames, and contentsFile is their pack.
	aboutFile, stepsFile, contentsFile = "about", "steps", "contents"
	// indexFile holds frames of the whole workspace, and copyFile is their pack. Both go when the run ends.
	indexFile, copyFile = "index", "copy"
)

// Why a run's checkpoints cannot be used.
var (
	ErrNone = errors.New("it has no checkpoints: an earlier gg made it, or they have been pruned")
	ErrLive = errors.New("it is still going in another process")
)

// step is a part of a turn, or an undo. What the person changed is in no step, and shows as a gap between two.
type step struct {
	// Turn is the root agent's or, in an Undo, the one that was gone back to.
	Turn int
	Undo bool
	// Keeps is how many steps an Undo left standing.
	Keeps   int
	Time    int64
	Changes []change
	// Doubtful are paths that changed after gg was killed in this turn, so that what the turn did to them is unknown.
	Doubtful []string
	// Listed are changes from before the run had checkpoints. They can be named, and no more.
	Listed []change
}

// History is a run's checkpoints. The caller must Close it.
type History struct {
	// Workspace is where the run last worked, with links resolved.
	Workspace string

	dir      string
	log      *os.File
	steps    []step
	contents *pack
	// live says that another process holds the lock, so that this one may only read.
	live bool
}

// Workspace returns where the run in the folder run last worked, or ErrNone.
func Workspace(run string) (string, error) {
	path := filepath.Join(run, folderName, aboutFile)
	about, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", ErrNone
	} else if err != nil {
		return "", err
	}
	stored, workspace, _ := strings.Cut(string(about), "\n")
	if stored != strconv.Itoa(version) {
		return "", fmt.Errorf("%s has version %.20q, and this gg reads version %d", path, stored, version)
	}
	return workspace, nil
}

// Open reads the checkpoints in a run's folder. If the run was killed, it first completes them from the workspace.
func Open(run string) (*History, error) { return open(run, false) }

// Peek is Open for one who only reads, and knows that the run is going on. It waits for no lock.
func Peek(run string) (*History, error) { return open(run, true) }

func open(run string, live bool) (_ *History, err error) {
	h := &History{dir: filepath.Join(run, folderName), live: live}
	if h.Workspace, err = Workspace(run); err != nil {
		return nil, err
	}
	if err := h.load(); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	return h, nil
}

// create opens a run's checkpoints for more, and makes them if there are none.
func create(run, workspace string) (*History, error) {
	if _, err := Workspace(run); err != nil && !errors.Is(err, ErrNone) {
		return nil, err
	}
	about := filepath.Join(run, folderName, aboutFile)
	if err := os.MkdirAll(filepath.Dir(about), 0o700); err != nil {
		return nil, err
	}
	file, err := openOwn(about+".tmp", os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	if err != nil {
		return nil, err
	}
	_, err = fmt.Fprintf(file, "%d\n%s", version, workspace)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	if err := os.Rename(file.Name(), about); err != nil {
		return nil, err
	}
	h, err := Open(run)
	if err == nil && h.live {
		return nil, errors.Join(errors.New("another process has the checkpoints open"), h.Close())
	}
	return h, err
}

func (h *History) load() (err error) {
	if h.log, err = openOwn(filepath.Join(h.dir, stepsFile), os.O_RDWR|os.O_APPEND|os.O_CREATE); err != nil {
		return err
	}
	// A child that was being started as its parent died holds the lock until it has started.
	for tries := 1; !h.live && !tryLock(h.log); tries++ {
		h.live = tries == 50
		time.Sleep(10 * time.Millisecond)
	}
	var whole int64
	if h.steps, whole, err = readFrames[step](h.log); err != nil {
		return err
	}
	if h.contents, err = openPack(filepath.Join(h.dir, contentsFile)); err != nil || h.live {
		return err
	}
	if err := h.log.Truncate(whole); err != nil {
		return err
	}
	return h.recover()
}

// openOwn opens a file in the checkpoints' folder. That may lie in the workspace, so a link in the place of either is refused.
func openOwn(path string, flags int) (*os.File, error) {
	if info, err := os.Lstat(filepath.Dir(path)); err == nil && !info.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: filepath.Dir(path), Err: unix.ENOTDIR}
	}
	return os.OpenFile(path, flags|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0o600)
}

func tryLock(file *os.File) bool {
	return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) != unix.EWOULDBLOCK
}

// Close releases the checkpoints.
func (h *History) Close() (err error) {
	if h.contents != nil {
		err = h.contents.file.Close()
	}
	if h.log != nil {
		// A child that is being started has a copy of the descriptor, which would keep the lock.
		err = errors.Join(err, unix.Flock(int(h.log.Fd()), unix.LOCK_UN), h.log.Close())
	}
	return err
}

// LastTurn is the number of the last turn that began, or 0.
func (h *History) LastTurn() int {
	for _, s := range slices.Backward(h.steps) {
		if !s.Undo {
			return s.Turn
		}
	}
	return 0
}

// LastChange is the number of the last turn before a given one that changed something and has not been undone, or 0.
func (h *History) LastChange(before int) int {
	for n := len(h.steps); n > 0; n-- {
		if s := h.steps[n-1]; s.Undo {
			n = min(s.Keeps, n-1) + 1
		} else if len(s.Changes) > 0 && s.Turn < before {
			return s.Turn
		}
	}
	return 0
}

// through counts the steps up to the end of a turn.
func (h *History) through(turn int) int {
	for i, s := range slices.Backward(h.steps) {
		if !s.Undo && s.Turn <= turn {
			return i + 1
		}
	}
	return 0
}

// add stores a step, whose contents lie in from.
func (h *History) add(s step, from *pack) error {
	if from != h.contents {
		s.Changes = slices.Clone(s.Changes)
		for i := range s.Changes {
			h.contents.take(&s.Changes[i].Before, from)
			h.contents.take(&s.Changes[i].After, from)
		}
	}
	s.Time = time.Now().UnixNano()
	if err := appendFrame(h.log, s); err != nil {
		return err
	}
	h.steps = append(h.steps, s)
	return nil
}

// dropCopy removes the index first, as one without its pack would be taken for whole.
func (h *History) dropCopy() error {
	if err := os.RemoveAll(filepath.Join(h.dir, indexFile)); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(h.dir, copyFile))
}
