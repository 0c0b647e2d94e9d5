package system

import (
	"cmp"
	"errors"
	"path/filepath"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/workspace/files"
)

// Action is what a guest does to a file.
type Action string

// The actions. Write makes a file or replaces all that it holds, and Edit opens one that exists in order to change it.
const (
	Stat     Action = "stat"
	Read     Action = "read"
	List     Action = "list"
	Write    Action = "write"
	Edit     Action = "edit"
	MakeDir  Action = "make_dir"
	Remove   Action = "remove"
	Move     Action = "move"
	Link     Action = "link"
	SetMode  Action = "set_mode"
	SetTimes Action = "set_times"
)

// Changes reports whether an action does more than read.
func (a Action) Changes() bool { return a != Stat && a != Read && a != List }

// Access is one action, with its paths as the SDK spells them. To is where a move goes, or what a link leads to.
type Access struct {
	Action   Action
	Path, To string
}

// Gate is an agent's policy. Any error of its own, but a refusal, stops the guest.
type Gate interface {
	// Standing says whether an action may be done at all, and whether without a question.
	Standing(Action) (granted, free bool)
	// Admit returns nil, or the *apierror.Error that refuses an access.
	Admit(Access) error
	// Note is told of each change that was made, and of each refusal.
	Note(access Access, refusal *apierror.Error) error
}

// own reports whether a host's path is in the guest's own folder. Either that or the workspace may hold the other.
func (s *System) own(path string) bool {
	return launch.Within(path, s.Temp) && !(launch.Within(s.Workspace.Dir(), s.Temp) && launch.Within(path, s.Workspace.Dir()))
}

// name spells a host's path for a person or a model.
func (s *System) name(path string) string {
	switch {
	case s.own(path):
		path = filepath.Join(tempRoot, path[len(s.Temp):])
	case launch.Within(path, s.Workspace.Dir()):
		path, _ = filepath.Rel(s.Workspace.Dir(), path)
	}
	return files.Spell(path)
}

func (s *System) free(action Action) bool {
	_, free := s.Gate.Standing(action)
	return free
}

// admit takes an access through the gate, unless the workspace has already objected to it.
func (s *System) admit(access Access, objection error) error {
	if objection == nil {
		objection = s.Gate.Admit(access)
	}
	if refusal, refused := errors.AsType[*apierror.Error](objection); refused {
		return cmp.Or(s.Gate.Note(access, refusal), error(unix.EACCES))
	}
	return objection
}

// reading admits an action that changes nothing, on a path from a descriptor.
func (s *System) reading(action Action, from int, path string) error {
	if s.free(action) {
		return nil
	}
	host, err := hostPath(from)
	if err != nil {
		return err
	}
	// A library looks at its working directory as it starts.
	if host = filepath.Join(host, path); s.own(host) || action == Stat && host == s.Workspace.Dir() {
		return nil
	}
	return s.admit(Access{Action: action, Path: s.name(host)}, nil)
}

// failed returns why a path leads nowhere, if the guest may know that.
func (s *System) failed(dir int, path string, cause error) error {
	if s.free(Stat) {
		return cause
	}
	if host, _ := hostPath(dir); !s.own(host) {
		return cmp.Or(s.admit(Access{Action: Stat, Path: s.name(filepath.Join(host, path))}, nil), cause)
	}
	return cause
}

// change is an action on some of the host's paths.
type change struct {
	action   Action
	path, to string
	// target is a symlink's.
	target string
	// whole says that the entries go, or are replaced, with all below them.
	whole bool
	// objection, if set, refuses it.
	objection error
}

// filled is the path at which a move or a link puts an entry.
func (c change) filled() string {
	if c.action == Link {
		return c.path
	}
	return c.to
}

// changing runs apply, if a change is the guest's own business or is admitted.
func (s *System) changing(c change, apply func() error) error {
	if s.OnChange != nil {
		if err := s.OnChange(); err != nil {
			return err
		}
	}
	var guarded []string
	for _, path := range []string{c.path, c.to} {
		if path != "" && !s.own(path) {
			guarded = append(guarded, path)
			c.objection = cmp.Or(s.Workspace.CheckProtected(path, c.whole), c.objection)
			if c.whole && path == c.filled() {
				c.objection = cmp.Or(s.Workspace.CheckProtected(path, false), c.objection)
			}
		}
	}
	if len(guarded) == 0 {
		return apply()
	}
	access := Access{Action: c.action, Path: s.name(c.path), To: cmp.Or(c.target, s.name(c.to))}
	if err := s.admit(access, c.objection); err != nil {
		return err
	}
	if err := apply(); err != nil {
		return err
	}
	if c.action != SetMode && c.action != SetTimes {
		s.Workspace.NoteChange(guarded...)
	}
	return s.Gate.Note(access, nil)
}
