package lib

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/skills"
)

// The names of a skill's own files, without their extensions.
const (
	skillStem  = "skill"
	scriptStem = "on-use"
	markdown   = ".md"
)

// ReadSkills returns the skills that a profile offers. Its error refuses the launch, and lists every problem.
func ReadSkills(settings skills.Settings, workspace string, arm *language.Registered, grants operation.Grants) (*skills.Set, error) {
	set := &skills.Set{}
	if !grants.Allows("skills.read_skill") {
		return set, nil
	}
	dir, err := openShelf(settings.Dir, workspace)
	if err != nil {
		return set, err
	}
	defer dir.close()
	r := &reader{shelf: dir, arm: arm, set: set, origins: map[string]string{}}
	if entries, err := dir.list("."); settings.Dir != "" || !errors.Is(err, fs.ErrNotExist) {
		r.refuse(err)
		for _, entry := range entries {
			r.entry(entry)
		}
	}
	if len(set.Skills) > maxSkills {
		r.refuse(fmt.Errorf("%s holds %d skills; the most is %d", dir.show("."), len(set.Skills), maxSkills))
	}
	if settings.BuiltIns {
		set.Skills = append(set.Skills, slices.DeleteFunc(builtIns(arm, grants), func(s skills.Skill) bool { return r.origins[s.Name] != "" })...)
	}
	return set, errors.Join(r.problems...)
}

// reader gathers the skills of one folder, and all that is wrong with them.
type reader struct {
	*shelf
	arm *language.Registered
	set *skills.Set
	// origins holds the file that took each name.
	origins  map[string]string
	problems []error
}

func (r *reader) refuse(err error) {
	if err != nil {
		r.problems = append(r.problems, err)
	}
}

func (r *reader) entry(name string) {
	info, err := r.stat(name)
	switch {
	case err != nil:
		r.refuse(err)
	case info.IsDir():
		r.folder(name)
	case strings.EqualFold(name, "README"+markdown):
	case strings.EqualFold(path.Ext(name), markdown):
		r.add(name, skills.Skill{})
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
	var skill skills.Skill
	skill.Module, skill.Extension = r.code(modules, skillStem, r.arm.Modules.Extensions)
	skill.OnUse, _ = r.code(scripts, scriptStem, r.arm.Extensions)
	if len(others) > 0 {
		var outside bool
		if skill.Folder, outside = r.reach(dir); outside {
			r.set.Folders = append(r.set.Folders, skill.Folder)
		}
	}
	switch len(pages) {
	case 0:
		r.refuse(fmt.Errorf("%s: a skill's folder needs a skill.md or SKILL.md", r.show(dir)))
	case 1:
		r.add(pages[0], skill)
	default:
		r.refuse(fmt.Errorf("%s and %s both describe one skill: keep one", r.show(pages[0]), r.show(pages[1])))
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

// add completes a skill from its Markdown file.
func (r *reader) add(file string, skill skills.Skill) {
	text, err := r.read(file)
	if err != nil {
		r.refuse(err)
		return
	}
	p := parsePage(text)
	if other := r.origins[p.name]; other != "" {
		p.refuse(p.nameLine, "the name %q is taken by %s", p.name, r.show(other))
	} else if p.name != "" {
		r.origins[p.name] = file
	}
	for _, problem := range p.problems {
		r.refuse(fmt.Errorf("%s:%d: %s", r.show(file), problem.line, problem.text))
	}
	skill.Name, skill.Description, skill.Body = p.name, p.description, p.body
	r.set.Skills = append(r.set.Skills, skill)
}
