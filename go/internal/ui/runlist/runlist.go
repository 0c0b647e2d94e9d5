// Package runlist lists, finds and deletes the runs of a folder. It reads only the two ends of each record.
package runlist

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/record"
	"example.com/gg/internal/workspace/checkpoint"
)

// The statuses of a run that has none of its own.
const (
	Live        = "live"
	Interrupted = "interrupted"
	Unreadable  = "unreadable"
)

// maxEnd is the size of the longest first or last line that is read.
const maxEnd = 64 << 20

// Statuses lists all that a run can have.
func Statuses() (all []string) {
	for _, status := range record.Statuses {
		all = append(all, string(status))
	}
	return append(all, Live, Interrupted, Unreadable)
}

// Run is one at a glance.
type Run struct {
	ID, Status string
	// Workspace is where it last worked, with links resolved.
	Workspace        string
	Started, Updated time.Time
	Start            record.SessionStarted
	// Summary is nil unless it has a status of its own, and Problem unless it is Unreadable.
	Summary *record.SessionSummary
	Problem error
}

// List returns the runs in a folder, the last to start first. A folder that is absent has none.
func List(folder string) ([]Run, error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var runs []Run
	for _, entry := range entries {
		if entry.IsDir() && record.IsID(entry.Name()) {
			runs = append(runs, Glance(folder, entry.Name()))
		}
	}
	slices.SortFunc(runs, func(a, b Run) int { return cmp.Or(b.Started.Compare(a.Started), strings.Compare(b.ID, a.ID)) })
	return runs, nil
}

// Latest returns the id of the run that last worked in a workspace, or "".
func Latest(folder, workspace string) string {
	runs, _ := List(folder) // a folder that cannot be read holds no runs
	if runs = (Filter{Workspace: workspace}).Apply(runs); len(runs) == 0 {
		return ""
	}
	return slices.MaxFunc(runs, func(a, b Run) int { return a.Updated.Compare(b.Updated) }).ID
}

// Glance reads one run.
func Glance(folder, id string) Run {
	r := Run{ID: id, Status: Interrupted}
	file, err := Open(folder, filepath.Join(id, record.FileName))
	if err == nil {
		defer file.Close()
		err = r.read(file)
	}
	if err != nil {
		r.Status, r.Problem = Unreadable, err
	}
	if r.Workspace, err = checkpoint.Workspace(filepath.Join(folder, id)); err != nil && r.Start.Workspace != "" {
		r.Workspace = launch.Resolve(r.Start.Workspace)
	}
	return r
}

// Open opens a regular file that lies inside a folder, even by way of links.
func Open(folder, name string) (*os.File, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, errors.Join(errors.New(filepath.Base(name)+" is not a regular file"), err, file.Close())
	}
	return file, nil
}

func (r *Run) read(file *os.File) error {
	// This is asked first. A writer that has gone by now has written all that it will.
	if record.Live(file) {
		r.Status = Live
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	r.Updated = info.ModTime()
	var first []byte
	for lines := bufio.NewReader(io.LimitReader(file, maxEnd)); err == nil && len(bytes.TrimSpace(first)) == 0; {
		first, err = lines.ReadBytes('\n')
	}
	if _, err := record.Scan(bytes.NewReader(first), record.FileName, func(line record.Line) {
		r.Start, _ = line.Event.(record.SessionStarted)
		r.Started = line.Time
	}); err != nil {
		return err
	}
	last, _ := record.Decode(lastLine(file, info.Size())) // a line that cannot be read has no event
	if summary, ended := last.Event.(record.SessionSummary); ended {
		r.Summary, r.Status = &summary, string(summary.Status)
	}
	return nil
}

func lastLine(file *os.File, size int64) []byte {
	for length := int64(4 << 10); length <= maxEnd; length *= 4 {
		tail := make([]byte, min(size, length))
		if _, err := file.ReadAt(tail, size-int64(len(tail))); err != nil {
			break
		}
		tail = bytes.TrimSpace(tail)
		if start := bytes.LastIndexByte(tail, '\n'); start >= 0 || length >= size {
			return tail[start+1:]
		}
	}
	return nil
}

// Filter chooses runs. Each field that is set must match.
type Filter struct {
	// Words must each be in the task, the id or the workspace, in any letter case.
	Words     string
	Workspace string
	Statuses  []string
	// Before is a time that they have not been worked on since.
	Before time.Time
}

// Apply returns those of runs that match.
func (f Filter) Apply(runs []Run) []Run {
	words := strings.Fields(strings.ToLower(f.Words))
	if f.Workspace != "" {
		f.Workspace = launch.Resolve(f.Workspace)
	}
	return slices.DeleteFunc(slices.Clone(runs), func(r Run) bool {
		text := strings.ToLower(r.Start.Task + " " + r.ID + " " + r.Workspace)
		return f.Workspace != "" && r.Workspace != f.Workspace || len(f.Statuses) > 0 && !slices.Contains(f.Statuses, r.Status) ||
			!f.Before.IsZero() && (r.Updated.IsZero() || !r.Updated.Before(f.Before)) ||
			slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	})
}
