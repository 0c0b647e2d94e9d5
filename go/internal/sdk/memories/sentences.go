package memories

import (
	"fmt"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/operation/apierror"
)

// Pinned is what the model always reads of its memories, or "" if that is nothing.
func (m *Memories) Pinned() string {
	var text strings.Builder
	switch m.store.settings.Strategy {
	case config.Scratchpad:
		for _, memory := range m.store.All() {
			fmt.Fprintf(&text, "## %s: %s\n%s\n\n", memory.Name, oneLine(memory.Description), strings.TrimRight(memory.Body, "\n"))
		}
	case config.Markdown:
		for _, memory := range m.store.All() {
			text.WriteString(indexLine(memory))
		}
	}
	return strings.TrimRight(text.String(), "\n")
}

func indexLine(m Memory) string { return "- " + m.Name + ": " + oneLine(m.Description) + "\n" }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func foreignCode(language string) string {
	return "\n\nIts code is in " + language + ", so it was not loaded."
}

func errBadName(name string) error {
	return apierror.New(apierror.InvalidArgument, "a memory's name is made of letters, digits, -, _ and ., so %q is not one", name)
}

func errBadCode(diagnostics string) error {
	return apierror.New(apierror.InvalidArgument, "the code does not compile, so nothing was written:\n%s", diagnostics)
}

func errOverLimit(what string, size, most int) error {
	return apierror.New(apierror.LimitExceeded, "that would be %d %s; the most is %d", size, what, most)
}

func errNoMemory(name string) error {
	return apierror.New(apierror.NotFound, "there is no memory %.200q", name)
}

func errTaken(name string) error {
	return apierror.New(apierror.Conflict, "there is already a memory %q", name)
}

func errMatches(name string, matches int) error {
	if matches == 0 {
		return apierror.New(apierror.NotFound, "the text does not occur in the memory %q", name)
	}
	return apierror.New(apierror.Conflict, "the text occurs %d times in the memory %q, and must occur once", matches, name)
}
