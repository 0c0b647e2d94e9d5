package protect

import (
	"errors"
	"fmt"
	"strings"
	"syscall"

	"example.com/gg/internal/operation/apierror"
)

// What a protected path is, and the way that works.
const (
	whatGit      = "it is git's own, and holds a repository's history or settings. Change a repository by running git in the shell"
	whatHooks    = "git runs its hooks from there, with all of the user's access. Ask the user to make the change"
	whatSettings = "git reads settings from there, which can name commands. Ask the user to make the change"
	whatNamed    = "gg takes its own settings from there. Ask the user to make the change"
	whatRecords  = "the user keeps gg, its records or its settings there. Use another folder"
)

func errProtected(name, what string) error {
	return apierror.New(apierror.Refused, "%q is protected: %s", name, what)
}

func errHolds(name, held, what string) error {
	return apierror.New(apierror.Refused, "%q must stay as it is, since %q is protected: %s", name, held, what)
}

func errLinked(name, other, what string) error {
	return apierror.New(apierror.Refused, "%q is a hard link to %q, which is protected: %s", name, other, what)
}

func errExposed(dir string) error {
	return fmt.Errorf("commands could change %s, which only namespaces can protect, and this machine gives none. "+
		"The user can keep that folder outside the workspace and the allowed paths, as with --runs", dir)
}

func (p *Paths) sayRepair(r repair) string {
	switch name := p.spell(r.path); {
	case r.err != nil:
		return fmt.Sprintf("[%s is protected and was changed, and gg could not put it back: %s. Tell the user.]\n", name, cause(r.err))
	case r.history:
		return fmt.Sprintf("[gg put back the history in %s, which is protected. Change it only with git, and prune nothing.]\n", name)
	case len(r.keys) > 0:
		return fmt.Sprintf("[gg put back %s in %s: commands may change only settings that are known to start no program. "+
			"Use git -c for one command, or ask the user.]\n", strings.Join(r.keys[:min(len(r.keys), maxSaid)], ", "), name)
	default:
		return fmt.Sprintf("[gg put back %s, which is protected. Only the user can change it.]\n", name)
	}
}

func sayMore(count int) string { return fmt.Sprintf("[gg put back %d more protected paths.]\n", count) }

func sayMounted(name, what string) string { return fmt.Sprintf("[%s is protected: %s.]\n", name, what) }

func sayPinned(name string) string {
	return fmt.Sprintf("[%s is protected from being moved or removed, since it holds a protected path.]\n", name)
}

// cause leaves out the paths that an error holds.
func cause(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno.Error()
	}
	return err.Error()
}

var errNotKept = errors.New("it was too large to keep a copy of")
