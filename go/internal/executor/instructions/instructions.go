// Package instructions finds a project's AGENTS.md files, and pins those that bear on an agent's work. They are text for
// the model, and decide nothing that gg does.
package instructions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/sdk/window"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/text/textfile"
	"example.com/gg/internal/workspace/files"
)

const (
	// maxFile is the size of the largest file that is read, and maxShown how much is pinned of them all.
	maxFile, maxShown = 1 << 20, 64 << 10
	// maxListed is how many subfolders' files are named.
	maxListed = 50
	// searchTime bounds the search of the subfolders.
	searchTime = 2 * time.Second

	heading = "Instructions"
	listing = "These subfolders have instructions too. You are shown each once you have read or changed a file there, " +
		"so read it before you change anything in its folder:"
	cutShort = "\n[The rest is left out for want of room. Read the file for it.]"
)

// names are in the order of preference, and match in any letter case.
var names = []string{"agents.md", "claude.md"}

// Instructions are one agent's. They are not safe for concurrent use.
type Instructions struct {
	workspace *files.Files
	warn      func(string)
	warned    map[string]bool
	// general are the repository's folders from its top down to the workspace, and nested the workspace's subfolders.
	general, nested []folder
	// visited are the paths of the nested ones that the agent has worked in, in that order.
	visited []string
	// pinned are the paths of those that have been shown.
	pinned []string
}

// folder has at least one candidate. Its path counts from the workspace.
type folder struct {
	path       string
	candidates []string
	// root is the folder that no link may lead out of: a program can plant one, and so can a repository.
	root string
}

// Find looks for the files, less those that git ignores in subfolders. j keeps which subfolders have been visited.
// With alone, nothing above the workspace counts.
func Find(ctx context.Context, j *journal.Journal, workspace *files.Files, alone bool, warn func(string)) *Instructions {
	x := &Instructions{workspace: workspace, warn: warn, warned: map[string]bool{}}
	j.Bind("instructions", &x.visited)
	j.Bind("pinnedInstructions", &x.pinned)
	above := upToRepository(workspace.Dir())
	if alone {
		above = above[:1]
	}
	for i, dir := range slices.Backward(above) {
		f := folder{path: path.Clean(strings.Repeat("../", i)), root: above[len(above)-1]}
		if i == 0 {
			f.root = dir
		}
		entries, _ := os.ReadDir(dir) // a folder that cannot be listed has none
		for _, entry := range entries {
			f.consider(entry.Name())
		}
		if len(f.candidates) > 0 {
			x.general = append(x.general, f)
		}
	}

	bounded, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	found, err := workspace.Glob(bounded, "*/**/[aAcC][gGlL][eEaA][nNuU][tTdD][sSeE].[mM][dD]", nil, true)
	if err != nil && ctx.Err() == nil {
		warn("the subfolders could not be searched for AGENTS.md: " + err.Error())
	}
	byPath := map[string]*folder{}
	for _, name := range found {
		dir := path.Dir(name)
		byPath[dir] = cmp.Or(byPath[dir], &folder{path: dir, root: workspace.Dir()})
		byPath[dir].consider(path.Base(name))
	}
	for _, f := range byPath {
		if len(f.candidates) > 0 {
			x.nested = append(x.nested, *f)
		}
	}
	slices.SortFunc(x.nested, func(a, b folder) int { return strings.Compare(a.path, b.path) })
	return x
}

// upToRepository lists dir and the folders above it as far as its repository's top, or dir alone if it is in none.
func upToRepository(dir string) []string {
	for folders := []string{dir}; ; folders = append(folders, dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return folders
		} else if dir == filepath.Dir(dir) {
			return folders[:1]
		}
		dir = filepath.Dir(dir)
	}
}

func (f *folder) consider(name string) {
	rank := func(name string) int { return slices.Index(names, strings.ToLower(name)) }
	if rank(name) >= 0 {
		f.candidates = append(f.candidates, name)
		slices.SortStableFunc(f.candidates, func(a, b string) int { return rank(a) - rank(b) })
	}
}

// Visit notes that the agent has worked on a file.
func (x *Instructions) Visit(file string) {
	for _, f := range x.nested {
		if strings.HasPrefix(file, f.path) && strings.HasPrefix(file[len(f.path):], "/") && !slices.Contains(x.visited, f.path) {
			x.visited = append(x.visited, f.path)
		}
	}
}

// Pins returns the files that apply as they now stand, in at most room bytes of their text.
func (x *Instructions) Pins(room int) (pins []window.Pin) {
	if len(x.nested) > 0 {
		known := len(x.visited)
		for file := range x.workspace.Seen {
			x.Visit(file)
		}
		slices.Sort(x.visited[known:])
	}
	shown := slices.Clone(x.general)
	for _, visited := range x.visited {
		if i := slices.IndexFunc(x.nested, func(f folder) bool { return f.path == visited }); i >= 0 {
			shown = append(shown, x.nested[i])
		}
	}
	for _, gone := range x.pinned {
		if !slices.ContainsFunc(shown, func(f folder) bool { return f.path == gone }) {
			pins = append(pins, window.Pin{Key: "instructions:" + gone, Heading: heading + ": " + oneLine(path.Join(gone, "AGENTS.md"))})
		}
	}
	room = min(room, maxShown)
	for _, f := range shown {
		if !slices.Contains(x.pinned, f.path) {
			x.pinned = append(x.pinned, f.path)
		}
		name, text := x.read(f)
		if len(text) > room {
			x.warnOnce(fmt.Sprintf("the model is shown only the first %d bytes of %s, as there is no room for more", room, name))
			if room == 0 {
				break
			}
			text = excerpt.Head(text, room) + cutShort
		}
		room = max(room-len(text), 0)
		pins = append(pins, window.Pin{Key: "instructions:" + f.path, Heading: heading + ": " + oneLine(name), Body: text})
	}
	return append(pins, window.Pin{Key: "instructions", Heading: heading, Body: x.list()})
}

func (x *Instructions) list() string {
	if len(x.nested) == 0 {
		return ""
	}
	text := listing
	for _, f := range x.nested[:min(len(x.nested), maxListed)] {
		text += "\n" + oneLine(path.Join(f.path, f.candidates[0]))
	}
	if more := len(x.nested) - maxListed; more > 0 {
		text += fmt.Sprintf("\n[and %d more]", more)
	}
	return text
}

func oneLine(name string) string { return strings.ReplaceAll(name, "\n", `\n`) }

// read returns a folder's first candidate that has any text.
func (x *Instructions) read(f folder) (name, text string) {
	for _, candidate := range f.candidates {
		name = path.Join(f.path, candidate)
		text, err := readBelow(f.root, filepath.Join(x.workspace.Dir(), name))
		if text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")); text != "" {
			return name, text
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			x.warnOnce("the model is not shown " + name + ": " + err.Error())
		}
	}
	return name, ""
}

func readBelow(root, file string) (string, error) {
	folder, err := os.OpenRoot(root)
	if err != nil {
		return "", err
	}
	defer folder.Close()
	name, err := filepath.Rel(root, file)
	if err != nil {
		return "", err
	}
	opened, err := folder.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0)
	if err != nil {
		return "", err
	}
	defer opened.Close()
	if info, err := opened.Stat(); err != nil || !info.Mode().IsRegular() {
		return "", errors.New("it is not a regular file")
	}
	return textfile.ReadFrom(opened, "it", maxFile)
}

func (x *Instructions) warnOnce(warning string) {
	if !x.warned[warning] {
		x.warned[warning] = true
		x.warn(warning)
	}
}
