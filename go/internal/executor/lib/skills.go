package lib

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sdk/skills"
)

// The names of a skill's own files, without their extensions.
const (
	skillStem  = "skill"
	scriptStem = "on-use"
	markdown   = ".md"
)

// ReadSkills returns the skills that a profile offers. One that cannot be read is left out, and is among the set's
// problems. The error, which refuses the launch, is for a folder that was named and cannot be listed.
func ReadSkills(settings config.Skills, workspace string, arm *language.Registered, grants operation.Grants) (*skills.Set, error) {
	set := &skills.Set{}
	if !grants.Allows("skills.read_skill") {
		return set, nil
	}
	r := &reader{arm: arm, set: set, origins: map[string]origin{}}
	if settings.Dir != "" {
		if err := r.shelve(namedShelf(settings.Dir, workspace)); err != nil {
			return set, err
		}
	} else {
		for _, dir := range []string{defaultSkills, sharedSkills} {
			r.shared = dir == sharedSkills
			if err := r.shelve(workspaceShelf(dir, workspace)); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
				r.refuse(err)
			}
		}
	}
	if settings.BuiltIns {
		set.Skills = append(set.Skills, slices.DeleteFunc(builtIns(arm, grants), func(s skills.Skill) bool { return r.origins[s.Name].path != "" })...)
	}
	return set, nil
}

// reader gathers skills, and all that is wrong with them.
type reader struct {
	// shelf is the folder at hand. If it is shared with other agents, what is not a skill to them is passed over.
	*shelf
	shared bool

	arm *language.Registered
	set *skills.Set
	// origins holds the page that took each name.
	origins map[string]origin
}

type origin struct {
	path string
	info fs.FileInfo
}

func (r *reader) refuse(err error) {
	if err != nil {
		r.set.Problems = append(r.set.Problems, err)
	}
}

// shelve reads the skills of a folder that has just been opened, and closes it.
func (r *reader) shelve(dir *shelf, err error) error {
	if err != nil {
		return err
	}
	defer dir.close()
	r.shelf = dir
	entries, err := dir.list(".")
	for _, entry := range entries {
		r.entry(entry)
	}
	return err
}

func (r *reader) entry(name string) {
	info, err := r.stat(name)
	switch {
	case err != nil:
		r.refuse(err)
	case info.IsDir():
		r.folder(name)
	case r.shared, strings.EqualFold(name, "README"+markdown):
	case strings.EqualFold(path.Ext(name), markdown):
		r.add(name, nil, nil, "")
	}
}

func (r *reader) folder(dir string) {
	entries, err := r.list(dir)
	if err != nil {
		r.refuse(err)
		return
	}
	var pages, modules, scripts, others []string
	for _, entry := range entries {
		file, extension := path.Join(dir, entry), extensionOf(entry)
		switch stem := strings.TrimSuffix(strings.ToLower(entry), extension); {
		case stem == skillStem && extension == markdown:
			pages = append(pages, file)
		case stem == skillStem && isCode(extension):
			modules = append(modules, file)
		case stem == scriptStem:
			scripts = append(scripts, file)
		default:
			others = append(others, file)
		}
	}
	switch {
	case len(pages) > 1:
		r.refuse(fmt.Errorf("%s and %s both describe one skill: keep one", r.show(pages[0]), r.show(pages[1])))
	case len(pages) == 1 && len(others) > 0:
		r.add(pages[0], modules, scripts, dir)
	case len(pages) == 1:
		r.add(pages[0], modules, scripts, "")
	case !r.shared:
		r.refuse(fmt.Errorf("%s: a skill's folder needs a skill.md or SKILL.md", r.show(dir)))
	}
}

func extensionOf(file string) string { return strings.ToLower(path.Ext(file)) }

// isCode tells skill.py from a file such as skill.json, which other tools keep beside a skill.
func isCode(extension string) bool {
	return slices.ContainsFunc(registry.All(), func(arm *language.Registered) bool {
		return slices.Contains(arm.Modules.Extensions, extension) || slices.Contains(arm.Extensions, extension)
	})
}

// code checks the same code in each of its languages, and returns the one with the best of the usable extensions.
func (r *reader) code(files []string, stem string, usable []string) (source, extension string) {
	best := len(usable)
	for _, file := range files {
		text, err := r.read(file)
		if err == nil && strings.TrimSpace(text) == "" {
			err = fmt.Errorf("%s:1: the file is blank: write its code, or remove it", r.show(file))
		}
		r.refuse(err)
		if rank := slices.Index(usable, extensionOf(file)); rank >= 0 && rank < best {
			best, source, extension = rank, text, usable[rank]
		}
	}
	if len(files) > 0 && extension == "" {
		r.refuse(fmt.Errorf("%s:1: an agent that writes %s cannot use this code: add %s%s beside it",
			r.show(files[0]), r.arm.Name, stem, strings.Join(usable, " or "+stem)))
	}
	return source, extension
}

// add offers the skill of a page, unless it opts out or has a problem. folder holds its other files, if it has any.
func (r *reader) add(file string, modules, scripts []string, folder string) {
	text, err := r.read(file)
	if err != nil {
		r.refuse(err)
		return
	}
	p := parsePage(text)
	info, _ := r.stat(file)
	other, taken := r.origins[p.name]
	// People link one folder's skills into the other, so that every agent finds them.
	if p.optedOut || taken && os.SameFile(other.info, info) {
		return
	}
	if taken {
		p.refuse(p.nameLine, "the name %q is taken by %s", p.name, other.path)
	} else if len(r.set.Skills) == maxSkills {
		p.refuse(1, "there are already %d skills, which is the most", maxSkills)
	}
	before := len(r.set.Problems)
	for _, problem := range p.problems {
		r.refuse(fmt.Errorf("%s:%d: %s", r.show(file), problem.line, problem.text))
	}
	skill := skills.Skill{Name: p.name, Description: p.description, Body: p.body}
	skill.Module, skill.Extension = r.code(modules, skillStem, r.arm.Modules.Extensions)
	skill.OnUse, _ = r.code(scripts, scriptStem, r.arm.Extensions)
	if len(r.set.Problems) > before {
		return
	}
	if folder != "" {
		var outside bool
		if skill.Folder, outside = r.reach(folder); outside {
			r.set.Folders = append(r.set.Folders, skill.Folder)
		}
	}
	r.origins[p.name] = origin{r.show(file), info}
	r.set.Skills = append(r.set.Skills, skill)
}
