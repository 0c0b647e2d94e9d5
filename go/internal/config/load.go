package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/gg/internal/text/textfile"
	"example.com/gg/internal/text/yamledit"
)

const (
	// MaxFileBytes is the size of the largest file.
	MaxFileBytes = 256 << 10
	// maxListed bounds the problems in one refusal.
	maxListed = 100
)

// Source is where a person's settings come from. Its zero value has none.
type Source struct {
	// Path is a YAML or JSON file's. Text, if set, stands for its contents.
	Path string
	Text *string
	// Profile, if set, names the one that the root agent is to have.
	Profile string
}

// Load lays a source over c. Its error lists every problem of the file by line.
func (c *Config) Load(source Source) error {
	if source.Text == nil && source.Path != "" {
		text, err := textfile.Read(source.Path, MaxFileBytes)
		if err != nil {
			return err
		}
		source.Text = &text
	}
	if source.Text != nil {
		if err := c.loadText(source.Path, *source.Text); err != nil {
			return err
		}
	}
	if source.Profile == "" {
		return nil
	}
	return c.Use(source.Profile)
}

// loadText leaves c as it was if it fails.
func (c *Config) loadText(path, text string) error {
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
	loaded.noteOwn(doc)
	*c = loaded
	return nil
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
