package record

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/text/nearest"
)

// FileName is the record's name inside its run's folder.
const FileName = "record.jsonl"

// IsID reports whether a name can be that of a record's folder. One that starts with a dot is still being made.
func IsID(name string) bool {
	return name != "" && !strings.HasPrefix(name, ".") && !strings.ContainsAny(name, "/\x00")
}

// NewID returns an id that no run has.
func NewID() string {
	return time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:6])
}

// Create makes a new run's folder under runs, and writes its first line. The folder appears with that line already in it.
func Create(runs, agent string, start SessionStarted, options Options) (_ *Writer, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot keep the run's record in %s: %w", runs, err)
		}
	}()
	start.Version = Version
	start.Run = cmp.Or(start.Run, NewID())
	staging := filepath.Join(runs, "."+start.Run)
	if err := os.MkdirAll(staging, 0o700); err != nil {
		return nil, err
	}
	defer os.RemoveAll(staging)
	file, err := openLocked(filepath.Join(staging, FileName), os.O_CREATE|os.O_EXCL)
	if err != nil {
		return nil, err
	}
	w := newWriter(file, filepath.Join(runs, start.Run), newPast(), newRedactor(options.Secrets), options.Listener)
	line := w.write(agent, start)
	if err = w.err; err == nil {
		err = os.Rename(staging, w.dir)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	w.announce(line)
	return w, nil
}

// Hold opens the record of the run with the given id, and keeps other processes from it until it is closed.
func Hold(runs, id string) (*os.File, error) {
	file, err := openLocked(filepath.Join(runs, id, FileName), 0)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return nil, UnknownRun(runs, id)
	case errors.Is(err, syscall.EWOULDBLOCK):
		return nil, fmt.Errorf("the run %s is still going in another process", id)
	}
	return file, err
}

// Reopen reads the record of the run with the given id, and opens it for more lines.
func Reopen(runs, id string, options Options) (*Writer, error) {
	file, err := Hold(runs, id)
	if err != nil {
		return nil, err
	}
	dir, path := filepath.Join(runs, id), file.Name()
	past, secrets := newPast(), newRedactor(options.Secrets)
	whole, err := secrets.read(file, path, past.add)
	if err == nil && past.redacted {
		err = fmt.Errorf("the run %s cannot go on, as %w", id, ErrKeyMissing)
	}
	if err == nil {
		err = mendEnd(file, whole)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return newWriter(file, dir, past, secrets, options.Listener), nil
}

// Read calls visit for each line of the run with the given id. It takes no lock, and leaves the secrets out.
func Read(runs, id string, visit func(Line)) error {
	path := filepath.Join(runs, id, FileName)
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return UnknownRun(runs, id)
	} else if err != nil {
		return err
	}
	defer file.Close()
	_, err = Scan(file, path, visit)
	return err
}

// Recall is Read for all that a record says of its run.
func Recall(runs, id string) (*Past, error) {
	past := newPast()
	return past, Read(runs, id, past.add)
}

// mendEnd drops an unfinished last line, and sees that the last whole one has its line end.
func mendEnd(file *os.File, whole int64) error {
	if err := file.Truncate(whole); err != nil {
		return err
	}
	last := make([]byte, 1)
	_, err := file.ReadAt(last, whole-1)
	if err == nil && last[0] != '\n' {
		_, err = file.WriteString("\n")
	}
	return err
}

// openLocked keeps a second process from writing the same record. The lock ends with the process.
func openLocked(path string, flags int) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|flags, 0o600)
	if err != nil {
		return nil, err
	}
	// A child that was being started as its parent died holds the lock until it has started.
	for range 20 {
		if err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
			// Live asks about this second lock, since a flock can be tested only by taking it. A run does without it.
			_ = unix.FcntlFlock(file.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK})
			return file, nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return nil, errors.Join(err, file.Close())
}

// Live reports whether a process has a record open for writing, or holds a like lock on another file. It takes no lock, so it is never in a writer's way.
func Live(file *os.File) bool {
	lock := unix.Flock_t{Type: unix.F_RDLCK}
	return unix.FcntlFlock(file.Fd(), unix.F_OFD_GETLK, &lock) == nil && lock.Type != unix.F_UNLCK
}

// UnknownRun is the error for an id that no run has.
func UnknownRun(runs, id string) error {
	entries, _ := os.ReadDir(runs) // a folder that cannot be read holds no runs
	var ids []string
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			ids = append(ids, entry.Name())
		}
	}
	if len(ids) == 0 {
		return fmt.Errorf("there is no run %q: %s holds no runs", id, runs)
	}
	return fmt.Errorf("there is no run %q in %s (the nearest is %s)", id, runs, nearest.Name(id, ids))
}
