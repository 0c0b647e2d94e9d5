package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/gg/internal/nearest"
	"example.com/gg/internal/textfile"
)

const (
	maxFileBytes = 256 << 10
	// maxListed bounds the problems in one refusal.
	maxListed = 100
)

// Load lays a YAML or JSON file over c. Its error lists every problem by file and line, and leaves c as it was.
func (c *Config) Load(path string) error {
	text, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return err
	}
	root, unreadable := parse(text)
	if unreadable != nil {
		return refusal(path, []problem{*unreadable})
	}
	loaded := *c
	d := &decoder{config: &loaded, lines: map[string]int{}}
	d.value(root, reflect.ValueOf(&loaded).Elem(), field{}, "")
	switch {
	case d.steps > maxSteps:
		return fmt.Errorf("%s holds more than %d values once its aliases are expanded", path, maxSteps)
	case loaded.Version > Version:
		// Its other problems are likely to be a later version's settings.
		text := fmt.Sprintf("the file has version %d, and this gg reads version %d: use a newer gg", loaded.Version, Version)
		return refusal(path, []problem{{text: text, line: d.lines["version"]}})
	}
	problems := d.problems
	for _, p := range loaded.problems() {
		p.line = d.lineOf(p.path)
		problems = append(problems, p)
	}
	if len(problems) > 0 {
		return refusal(path, problems)
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	loaded.Profile, loaded.AllowPaths = loaded.anchored(folder), Anchor(loaded.AllowPaths, folder)
	for name, profile := range loaded.Profiles {
		loaded.Profiles[name] = profile.anchored(folder)
	}
	*c = loaded
	return nil
}

// anchored makes the profile's relative paths count from a folder.
func (p Profile) anchored(folder string) Profile {
	if p.Skills.Dir != "" && !filepath.IsAbs(p.Skills.Dir) {
		p.Skills.Dir = filepath.Join(folder, p.Skills.Dir)
	}
	if p.MCPConfig != "" && !filepath.IsAbs(p.MCPConfig) {
		p.MCPConfig = filepath.Join(folder, p.MCPConfig)
	}
	return p
}

// Use makes a named profile the root agent's.
func (c *Config) Use(name string) error {
	profile, ok := c.Profiles[name]
	switch {
	case ok:
		c.Profile = profile
		return nil
	case len(c.Profiles) == 0:
		return fmt.Errorf("there is no profile %q: pass --config a file that has it under profiles", name)
	}
	return nearest.Unknown("profile", name, slices.Sorted(maps.Keys(c.Profiles)))
}

var syntaxError = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)

// parse returns the file's one document, which for an empty file is an empty section.
func parse(text string) (*yaml.Node, *problem) {
	if json.Valid([]byte(text)) {
		// JSON may escape a slash, and the YAML library does not know that escape.
		text = strings.NewReplacer(`\\`, `\\`, `\/`, `/`).Replace(text)
	}
	root := &yaml.Node{Kind: yaml.MappingNode}
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := documents.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			prefix := syntaxError.FindStringSubmatch(err.Error())
			line, _ := strconv.Atoi(prefix[1])
			return nil, &problem{text: "not valid YAML or JSON: " + err.Error()[len(prefix[0]):], line: line}
		case isNull(document.Content[0]):
		case root.Line > 0:
			return nil, &problem{text: "a second document starts here, and gg reads only one", line: document.Line}
		default:
			root = document.Content[0]
		}
	}
}

func refusal(path string, problems []problem) error {
	slices.SortStableFunc(problems, func(a, b problem) int { return cmp.Compare(a.line, b.line) })
	var all []error
	for _, p := range problems[:min(len(problems), maxListed)] {
		if p.line == 0 {
			all = append(all, fmt.Errorf("%s: %s", path, p))
		} else {
			all = append(all, fmt.Errorf("%s:%d: %s", path, p.line, p))
		}
	}
	if len(problems) > maxListed {
		all = append(all, fmt.Errorf("%s: and %d more", path, len(problems)-maxListed))
	}
	return errors.Join(all...)
}
