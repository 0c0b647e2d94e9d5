package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/gg/internal/text/nearest"
	"example.com/gg/internal/text/textfile"
	"example.com/gg/internal/text/yamledit"
)

const (
	// MaxFileBytes is the size of the largest file.
	MaxFileBytes = 256 << 10
	// maxListed bounds the problems in one refusal.
	maxListed = 100
)

// Load lays a YAML or JSON file over c. Its error lists every problem by file and line, and leaves c as it was.
func (c *Config) Load(path string) error {
	text, err := textfile.Read(path, MaxFileBytes)
	if err != nil {
		return err
	}
	return c.LoadText(path, text)
}

// LoadText is Load for text that a file at path could hold.
func (c *Config) LoadText(path, text string) error {
	loaded := *c
	loaded.Version = Version
	doc, err := decodeText(path, text, &loaded)
	if err != nil {
		return err
	}
	doc.add(loaded.problems())
	if err := doc.Err(); err != nil {
		return err
	}
	if err := doc.Anchor(&loaded); err != nil {
		return err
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
	root := &yaml.Node{Kind: yaml.MappingNode}
	for documents := yaml.NewDecoder(strings.NewReader(yamledit.Readable(text))); ; {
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

// Problem is one of the errors that a file's refusal joins.
type Problem struct {
	File string
	// Line is 0 and Key is empty if the problem has none. A Key is a path, such as profiles.reader.timeoutSecs.
	Line      int
	Key, Text string
}

func (p *Problem) Error() string {
	what := problem{path: p.Key, text: p.Text}
	if p.Line == 0 {
		return fmt.Sprintf("%s: %s", p.File, what)
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, what)
}

func refusal(path string, problems []problem) error {
	slices.SortStableFunc(problems, func(a, b problem) int { return cmp.Compare(a.line, b.line) })
	var all []error
	for _, p := range problems[:min(len(problems), maxListed)] {
		all = append(all, &Problem{File: path, Line: p.line, Key: p.path, Text: p.text})
	}
	if len(problems) > maxListed {
		all = append(all, fmt.Errorf("%s: and %d more", path, len(problems)-maxListed))
	}
	return errors.Join(all...)
}
