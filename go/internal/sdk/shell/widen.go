package shell

import (
	"context"
	"os"
	"slices"
	"strings"
	"sync"

	"example.com/gg/internal/launch"
)

// denial is a path that a command has complained of, and that the policy does keep from it.
type denial struct {
	path  string
	write bool
}

// widening is what a person has added to the policy, or has declined to.
type widening struct {
	// allowed are more entries of AllowPaths.
	allowed []string
	asked   []denial
	// hosts are the answers about those, which outlast the proxy that asked.
	hosts sync.Map
	// retired are the confinements that came before. A policy cannot change under a command, so those at work keep theirs.
	retired  []*confined
	inFlight int
}

// offer asks about the last command's denials, and returns its notes with those that were allowed rewritten.
func (s *Shell) offer(ctx context.Context, command, notes string) (string, error) {
	c := s.confined
	if s.options.AskPath == nil || c == nil {
		return notes, nil
	}
	for _, d := range c.denials {
		// All of a person's files are not for one key to give away.
		if slices.Contains(s.asked, d) || launch.Within(realPath(os.Getenv("HOME")), d.path) || launch.Within(realPath(os.TempDir()), d.path) ||
			s.protected.Check(d.path, true) != nil {
			continue
		}
		yes, err := s.options.AskPath(ctx, command, d.path, d.write)
		if err != nil {
			return notes, err
		}
		if s.asked = append(s.asked, d); !yes {
			continue
		}
		entry := d.path
		if !d.write {
			entry += launch.ReadOnlySuffix
		}
		s.allowed = append(slices.DeleteFunc(s.allowed, func(other string) bool { return other == entry+launch.ReadOnlySuffix }), entry)
		notes = strings.Replace(notes, c.pathNote(d.path), nowAllowed(d, slices.ContainsFunc(s.jobs, (*job).running)), 1)
		s.retire()
	}
	return notes, nil
}

func (s *Shell) retire() {
	if s.confined != nil {
		s.retired, s.confined = append(s.retired, s.confined), nil
	}
}

func (s *Shell) busy() bool { return s.inFlight > 0 || slices.ContainsFunc(s.jobs, (*job).running) }

func (s *Shell) closeRetired() {
	for _, c := range s.retired {
		c.close()
	}
	s.retired = nil
}
