package shell

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/workspace/files"
)

// The kernel does not tell gg what it denied, so a denial is read from what the command printed.
var signs = sync.OnceValue(func() (s struct{ denied, mounted, absent, making, quoted, socket, unresolved, unconnected, local *regexp.Regexp }) {
	s.denied = regexp.MustCompile(`(?i)permission denied|EACCES|read-only file system|EROFS`)
	s.mounted = regexp.MustCompile(`(?i)read-only file system|EROFS|resource busy|EBUSY`)
	s.absent = regexp.MustCompile(`(?i)no such file|ENOENT|directory nonexistent`)
	s.making = regexp.MustCompile(`(?i)\b(creat(e|ing)|mkdir|touch|writ(e|ing))\b|^\S*sh: (line )?\d+: /`)
	s.quoted = regexp.MustCompile("(?:^|[ (])['\"`‘]([^'\"`’]+)['\"`’]")
	s.socket = regexp.MustCompile(`(?i)\b(socket|connect|dial|listen|urlopen)\b|/dev/(tcp|udp)/`)
	s.unresolved = regexp.MustCompile(`(?i)(could not|couldn't|unable to|failed to) resolve host|failure (in name resolution|resolving)|` +
		`name or service not known|EAI_AGAIN|network is unreachable|ENETUNREACH|dial tcp: lookup `)
	s.unconnected = regexp.MustCompile(`(?i)(could not|couldn't|unable to|failed to) connect to|failed to establish a new connection|connection refused|ECONNREFUSED`)
	s.local = regexp.MustCompile(`(127(?:\.\d+){3}|localhost)(?::|/| port |', port=)(\d+)`)
	return s
})

// explain returns a note on what the policy denied, by a command's complaints, or "".
func (c *confined) explain(complaints string, failed bool) string {
	const maxNamed = 3
	var notes []string
	c.denials = nil
	say := func(note string) {
		if len(notes) < maxNamed && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	if c.proxy != nil {
		if hosts := c.proxy.Refused(); len(hosts) > 0 {
			say(hostsRefused(hosts))
		}
	}
	inWorld := c.world != nil
	offline := signs().unresolved.MatchString(complaints) || !inWorld && signs().unconnected.MatchString(complaints)
	for line := range strings.Lines(complaints) {
		if inWorld && signs().mounted.MatchString(line) {
			if note := c.guard.Explain(line); note != "" {
				say(note)
				continue
			}
		}
		denied := signs().denied.MatchString(line)
		if denied || inWorld && failed && signs().absent.MatchString(line) {
			if path, absent := c.deniedPath(line, denied); path != "" {
				// To allow what does not exist is to allow writing in the folder above it.
				if len(notes) < maxNamed && (!absent || denied || signs().making.MatchString(line)) {
					c.denials = append(c.denials, denial{path, absent || c.policy.reads(path)})
				}
				say(c.pathNote(path))
			} else if denied && !inWorld {
				offline = offline || signs().socket.MatchString(complaints)
			}
		} else if inWorld && failed && !c.policy.Network && signs().unconnected.MatchString(line) {
			if at := signs().local.FindStringSubmatch(line); at != nil {
				say(ownLoopback(at[1] + ":" + at[2]))
			}
		}
	}
	switch {
	case !offline || c.policy.Network:
	case !inWorld:
		notes = append(notes, networkDenied)
	case c.proxy != nil:
		notes = append(notes, proxyOnly)
	default:
		notes = append(notes, outsideDenied)
	}
	return strings.Join(notes, "")
}

// deniedPath returns the last path in a complaint that commands cannot write, or the nearest folder above it that exists.
// Unless the complaint is of a denial, that is only one which the host has and the world lacks.
func (c *confined) deniedPath(line string, denied bool) (_ string, absent bool) {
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
			return "", false
		}
		if rest, aliased := strings.CutPrefix(path, files.GuestRoot+"/"); aliased && c.world != nil && !exists(path) {
			path = rest
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(c.dir, path)
		}
		for path, absent = launch.Unmoved(filepath.Clean(path)), false; path != filepath.Dir(path) && realPath(path) == ""; {
			path, absent = filepath.Dir(path), true
		}
		if path = realPath(path); path != "/" && !launch.Within(path, "/proc") && !c.writes(path) && (denied || c.lacks(path)) {
			return path, absent
		}
	}
	return "", false
}

func (c *confined) writes(path string) bool {
	return withinAny(path, c.policy.Write) || c.world != nil && (path == c.world.TempDir() || launch.Within(path, "/dev/shm") ||
		slices.ContainsFunc(c.world.Stores, func(s launch.Store) bool { return launch.Within(path, s.At) }))
}

// lacks reports whether the world has nothing at a path of the host's, not even a folder on the way to another.
func (c *confined) lacks(path string) bool {
	held := slices.Concat(c.policy.Read, c.policy.Write, c.policy.seen, c.world.Folders)
	return !c.policy.reads(path) && !withinAny(path, c.policy.seen) && !slices.ContainsFunc(held, func(each string) bool { return launch.Within(each, path) })
}

func (c *confined) pathNote(path string) string {
	switch {
	case c.policy.reads(path):
		return writeDenied(path)
	case path == "/tmp" || path == realPath(os.TempDir()):
		return tempDenied(path)
	}
	return pathDenied(path)
}
