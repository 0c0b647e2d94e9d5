package config

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"example.com/gg/internal/text/textfile"
)

// Document is a YAML or JSON file that has been laid over a tagged struct. It gathers the file's problems, so that one
// refusal lists them all. A key is spelled as a path, such as models[0].name.
type Document struct {
	path string
	decoder
}

// Defaulter is an item of a list whose zero value is not its default.
type Defaulter interface{ SetDefaults() }

// Decode lays a file over the struct that into points to, by the rules of gg's own configuration file. The struct has an
// int field Version, which holds the newest that can be read. The error is for a file that cannot be judged key by key.
func Decode(path string, into any) (*Document, error) {
	text, err := textfile.Read(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	doc, err := decodeText(path, text, into)
	if err == nil {
		doc.add(check(reflect.ValueOf(into), field{}, ""))
	}
	return doc, err
}

func decodeText(path, text string, into any) (*Document, error) {
	root, unreadable := parse(text)
	if unreadable != nil {
		return nil, refusal(path, []problem{*unreadable})
	}
	value := reflect.ValueOf(into).Elem()
	version := value.FieldByName("Version")
	newest := version.Int()
	doc := &Document{path, decoder{root: value.Type(), config: Default(), lines: map[string]int{}}}
	if config, ok := into.(*Config); ok {
		doc.config = config
	}
	doc.value(root, value, field{}, "")
	switch {
	case doc.steps > maxSteps:
		return nil, fmt.Errorf("%s holds more than %d values once its aliases are expanded", path, maxSteps)
	case version.Int() > newest:
		// Its other problems are likely to be a later version's settings.
		text := fmt.Sprintf("the file has version %d, and this gg reads version %d: use a newer gg", version.Int(), newest)
		return nil, refusal(path, []problem{{text: text, line: doc.lines["version"]}})
	}
	return doc, nil
}

// Has reports whether the file sets a key.
func (d *Document) Has(key string) bool { return d.lines[key] > 0 }

// Refused reports whether a key's value has a problem already.
func (d *Document) Refused(key string) bool {
	return slices.ContainsFunc(d.problems, func(p problem) bool { return p.path == key })
}

// Refuse notes a problem at a key's line.
func (d *Document) Refuse(key, format string, args ...any) {
	d.add([]problem{{path: key, text: fmt.Sprintf(format, args...)}})
}

// Relate notes the settings of c that are at odds with each other. The file has c's model at modelKey, and the rest at key.
func (d *Document) Relate(c *Config, key, modelKey string) {
	problems := slices.Concat(c.relations(c.Limits), c.references(c.Profile))
	for i, p := range problems {
		if inner, ofModel := strings.CutPrefix(p.path, "model."); ofModel {
			problems[i].path = join(modelKey, inner)
		} else {
			problems[i].path = join(key, p.path)
		}
	}
	d.add(problems)
}

func (d *Document) add(problems []problem) {
	for _, p := range problems {
		if p.line = d.lineOf(p.path); !slices.Contains(d.problems, p) {
			d.problems = append(d.problems, p)
		}
	}
}

// Err lists every problem by file and line, or is nil.
func (d *Document) Err() error { return refusal(d.path, d.problems) }

// Anchor makes c's relative paths count from the file's folder.
func (d *Document) Anchor(c *Config) error {
	folder, err := filepath.Abs(filepath.Dir(d.path))
	if err != nil {
		return err
	}
	c.AllowPaths = Anchor(c.AllowPaths, folder)
	c.Change(func(p *Profile, _ Inherits) {
		for _, path := range []*string{&p.Skills.Dir, &p.MCPConfig} {
			if *path != "" && !filepath.IsAbs(*path) {
				*path = filepath.Join(folder, *path)
			}
		}
	})
	return nil
}
