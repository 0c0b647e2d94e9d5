package shell

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/gg/internal/launch"
)

// The kernel does not tell gg what it denied, so a denial is read from what the command printed.
var signs = sync.OnceValue(func() (s struct{ denied, quoted, socket, offline *regexp.Regexp }) {
	s.denied = regexp.MustCompile(`(?i)permission denied|EACCES`)
	s.quoted = regexp.MustCompile("(?:^|[ (])['\"`‘]([^'\"`’]+)['\"`’]")
	s.socket = regexp.MustCompile(`(?i)\b(socket|connect|dial|listen|urlopen)\b|/dev/(tcp|udp)/`)
	s.offline = regexp.MustCompile(`(?i)(could not|couldn't|unable to|failed to) (resolve host|connect to)|` +
		`failure (in name resolution|resolving)|name or service not known|EAI_AGAIN|failed to establish a new connection`)
	return s
})

// explain returns a note on what the policy denied, by the complaints of a command that ran in dir, or "".
func (p *policy) explain(complaints, dir string) string {
	const maxNamed = 3
	var notes []string
	network := signs().offline.MatchString(complaints)
	for line := range strings.Lines(complaints) {
		if !signs().denied.MatchString(line) {
			continue
		}
		if path := p.deniedPath(line, dir); path == "" {
			network = network || signs().socket.MatchString(complaints)
		} else if note := p.pathNote(path); len(notes) < maxNamed && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	if network && !p.Network {
		notes = append(notes, networkDenied)
	}
	return strings.Join(notes, "")
}

// deniedPath returns the last path in a complaint that commands cannot write, or the nearest folder above it that exists.
func (p *policy) deniedPath(line, dir string) string {
	var named []string
	// What comes before the first colon is the name of the program.
	for _, part := range strings.Split(strings.TrimSpace(line), ": ")[1:] {
		// A path starts with the first word that holds a slash, or else is the last word.
		before, _, _ := strings.Cut(part, "/")
		named = append(named, part[strings.LastIndexByte(before, ' ')+1:])
	}
	if before, _, _ := strings.Cut(line, ": "); strings.Contains(before, " /") {
		named = append(named, before[strings.Index(before, " /")+1:])
	}
	for _, match := range signs().quoted.FindAllStringSubmatch(line, -1) {
		named = append(named, match[1])
	}
	for _, path := range slices.Backward(named) {
		if strings.HasPrefix(path, "/dev/tcp/") || strings.HasPrefix(path, "/dev/udp/") {
			return ""
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		for path != filepath.Dir(path) && realPath(path) == "" {
			path = filepath.Dir(path)
		}
		if path = realPath(path); path != "/" && !launch.Within(path, "/proc") && !withinAny(path, p.Write) {
			return path
		}
	}
	return ""
}

func (p *policy) pathNote(path string) string {
	switch {
	case p.reads(path):
		return writeDenied(path)
	case path == "/tmp" || path == realPath(os.TempDir()):
		return tempDenied(path)
	}
	return pathDenied(path)
}
