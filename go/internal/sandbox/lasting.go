package sandbox

import (
	"errors"
	"os"

	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/workspace/files"
)

// Lasting is the part of a sandbox that no record can bring back: its background commands, what a person has allowed them,
// and which files it has read. The zero value is ready, and so is one that has been closed.
type Lasting struct {
	files  *files.Files
	opened os.FileInfo
	shell  *shell.Shell
}

// open starts afresh if another folder has taken the workspace's place.
func (l *Lasting) open(workspace string, options files.Options) (err error) {
	if now, err := os.Stat(workspace); err == nil && l.InUse() && os.SameFile(now, l.opened) {
		return nil
	}
	if err := l.Close(); err != nil {
		return err
	}
	if l.files, err = files.Open(workspace, options); err != nil {
		return err
	}
	if l.opened, err = os.Stat(l.files.Dir()); err != nil {
		return errors.Join(err, l.Close())
	}
	return nil
}

func (l *Lasting) attach(options shell.Options) *shell.Shell {
	if l.shell == nil {
		l.shell = shell.New(options)
	} else {
		l.shell.Attach(options)
	}
	return l.shell
}

// InUse reports whether a sandbox has left anything in it.
func (l *Lasting) InUse() bool { return l.files != nil }

// Background counts the background commands whose end no program has read.
func (l *Lasting) Background() int { return l.shell.Unreported() }

// Close ends the commands.
func (l *Lasting) Close() (err error) {
	if l.shell != nil {
		l.shell.Close()
	}
	if l.files != nil {
		err = l.files.Close()
	}
	*l = Lasting{}
	return err
}
