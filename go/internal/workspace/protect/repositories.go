package protect

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gg/internal/workspace/checkout"
)

const (
	// nestedDepth is how far down repositories are looked for. Those that lie deeper are mostly a build's.
	nestedDepth = 2
	// maxSearched bounds the folders that are looked in, and maxNested the repositories that are kept.
	maxSearched, maxNested = 5000, 32
	maxSettingsFiles       = 100
)

// findNested lists the checkouts that lay in the workspace when the agent began.
func (p *Paths) findNested() (tops []string) {
	level, searched := []string{p.workspace}, 0
	for range nestedDepth {
		var next []string
		for _, dir := range level {
			for _, entry := range list(dir) {
				if !entry.IsDir() || entry.Name() == ".git" || entry.Name() == "node_modules" {
					continue
				}
				if searched++; searched > maxSearched || len(tops) == maxNested {
					return tops
				}
				below := filepath.Join(dir, entry.Name())
				if next = append(next, below); exists(below+"/.git") && !p.isYoung(below+"/.git") {
					tops = append(tops, below)
				}
			}
		}
		level = next
	}
	return tops
}

func (p *Paths) isYoung(path string) bool {
	found, err := look(path)
	return err == nil && found.born > p.since.UnixNano()
}

// tops are the folders whose .git is protected.
func (p *Paths) tops() []string {
	tops := []string{p.workspace}
	for _, dir := range []string{p.workspace, filepath.Dir(p.workspace)} {
		if c := checkout.Around(dir, ""); c != nil {
			tops = append(tops, c.Top)
		}
	}
	return append(slices.Compact(tops), p.nested()...)
}

func (s *survey) addCheckout(top, workspace string, personal []setting) {
	dotGit := filepath.Join(top, ".git")
	own, _ := follow(dotGit)
	if target, linked := strings.CutPrefix(text(own), "gitdir: "); linked {
		if inside(workspace, top) {
			s.add(dotGit, fixed, whatGit)
		} else {
			s.add(dotGit, mark, whatGit)
		}
		if dotGit = from(top, strings.TrimSpace(target)); !exists(dotGit + "/HEAD") {
			return
		}
		own, _ = follow(dotGit)
	} else if !exists(dotGit) {
		return
	}
	if filepath.Base(filepath.Dir(own)) == "worktrees" && exists(own+"/commondir") {
		if dotGit = filepath.Dir(filepath.Dir(own)); !inside(workspace, top) {
			top = "" // another worktree may be removed, with the hooks that it has checked out
		}
	}
	common := s.add(dotGit, gitDir, whatGit)
	dirs, _ := gitDirs(common)
	for _, dir := range dirs {
		s.put(place{dir, gitDir, whatGit})
		s.addHooks(dir+"/hooks", fixed)
		s.add(dir+"/commondir", fixed, whatGit)
		s.add(dir+"/objects/info/alternates", fixed, whatGit)
		files, top := []string{dir + "/config", dir + "/config.worktree"}, top
		for _, entry := range list(dir + "/worktrees") {
			linked := dir + "/worktrees/" + entry.Name()
			files = append(files, linked+"/config.worktree")
			if file := from(linked, strings.TrimSpace(text(linked+"/gitdir"))); filepath.Base(file) == ".git" && text(file) != "" {
				s.add(file, mark, whatGit)
			}
		}
		var settings []setting
		for _, file := range files {
			if found, err := look(file); err == nil && found.isLink() {
				settings = append(settings, s.addSettings([]string{file})...)
			} else if err == nil {
				settings = append(settings, s.read(file, file)...)
			}
		}
		for _, each := range settings {
			if file := from(dir, each.value) + "/.git"; each.key == "core.worktree" && dir != common && text(file) != "" {
				top = filepath.Dir(s.add(file, mark, whatGit))
			}
		}
		s.addHooksPaths(slices.Concat(personal, settings), top)
	}
}

// gitDirs lists a git directory and those of its submodules, and the links that lie where one of those could.
func gitDirs(dir string) (dirs, links []string) {
	var search func(string)
	search = func(path string) {
		switch found, err := look(path); {
		case err != nil:
		case found.isLink():
			links = append(links, path)
		case path == dir || filepath.Base(path) != "modules" && (exists(path+"/HEAD") || exists(path+"/config")):
			dirs = append(dirs, path)
			search(path + "/modules")
		default:
			for _, entry := range list(path) {
				search(path + "/" + entry.Name())
			}
		}
	}
	search(dir)
	return dirs, links
}

// personalFiles are where git looks for the settings of the user and the system.
func personalFiles() []string {
	home := os.Getenv("HOME")
	files := []string{os.Getenv("GIT_CONFIG_GLOBAL"), cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig")}
	if home != "" {
		files = append(files, home+"/.gitconfig", cmp.Or(os.Getenv("XDG_CONFIG_HOME"), home+"/.config")+"/git/config")
	}
	return slices.DeleteFunc(files, func(file string) bool { return !filepath.IsAbs(file) || file == os.DevNull })
}

// addSettings protects files of git's settings, and returns what they set.
func (s *survey) addSettings(files []string) (settings []setting) {
	for _, file := range files {
		settings = append(settings, s.read(file, s.add(file, fixed, whatSettings))...)
	}
	return settings
}

// read returns what a file sets with all that it may include, whatever the condition, and protects those.
func (s *survey) read(file, resolved string) []setting {
	settings, _ := parse(text(resolved))
	for _, each := range settings {
		if (each.key == "include.path" || strings.HasPrefix(each.key, "includeif.")) && each.value != "" && s.included < maxSettingsFiles {
			s.included++
			settings = append(settings, s.addSettings([]string{from(filepath.Dir(file), each.value)})...)
		}
	}
	return settings
}

// addHooksPaths protects the folders of hooks that settings name. A relative one counts from top, if there is one.
func (s *survey) addHooksPaths(settings []setting, top string) {
	for _, each := range settings {
		dir := from(top, each.value)
		switch {
		case each.key != "core.hookspath" && each.key != "init.templatedir", each.value == "", dir == os.DevNull:
		case top == "" && dir == "/"+each.value:
		case strings.HasSuffix(filepath.Clean(dir), "/.husky/_"):
			// Husky's hooks run their namesakes in the folder above, and each `npm install` writes them again.
			s.addHooks(filepath.Dir(filepath.Clean(dir)), rewritten)
		case top != "" && inside(top, filepath.Clean(dir)):
			for _, name := range strings.Fields(hookNames) {
				s.add(dir+"/"+name, fixed, whatHooks)
			}
		default:
			s.addHooks(dir, fixed)
		}
	}
}

// hookNames are the hooks that git runs in a checkout.
const hookNames = `applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg post-commit
	pre-rebase post-checkout post-merge pre-push reference-transaction pre-auto-gc post-rewrite sendemail-validate post-index-change`

// addHooks protects a folder of hooks, and the scripts that its links lead to.
func (s *survey) addHooks(dir string, k kind) {
	dir = s.add(dir, k, whatHooks)
	for _, entry := range list(dir) {
		if entry.Type()&os.ModeSymlink != 0 {
			s.add(dir+"/"+entry.Name(), k, whatHooks)
		}
	}
}

// from spells a path of git's that may count from dir or from the home directory.
func from(dir, path string) string {
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		return os.Getenv("HOME") + "/" + rest
	} else if filepath.IsAbs(path) {
		return path
	}
	return dir + "/" + path
}
