package mcpclient

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/textfile"
)

const (
	maxFileBytes = 256 << 10
	maxServers   = 64
	maxSeconds   = 1e6
	// minSecret is the length from which a value is kept out of messages. A shorter one would strike out common words.
	minSecret = 8
)

// entry is one server of the file.
type entry struct {
	Type    string            `json:"type"`
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"`
	Cwd     string            `json:"cwd"`
	URL     string            `json:"url"`
	Headers map[string]string `json:"headers"`

	Disabled         bool     `json:"disabled"`
	Description      string   `json:"description"`
	IncludeTools     []string `json:"includeTools"`
	ExcludeTools     []string `json:"excludeTools"`
	TimeoutSecs      float64  `json:"timeoutSecs"`
	StartTimeoutSecs float64  `json:"startTimeoutSecs"`

	// chain is the value of chainVariable for its process.
	name, chain string
	secrets     []string
}

// readFile returns the enabled servers in the order of their names. Its error lists every problem.
func readFile(path string) (entries []*entry, warnings []string, _ error) {
	text, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return nil, nil, err
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, nil, err
	}
	var file struct {
		Servers map[string]json.RawMessage `json:"mcpServers"`
	}
	err = json.Unmarshal([]byte(text), &file)
	switch syntax, broken := errors.AsType[*json.SyntaxError](err); {
	case broken:
		return nil, nil, fmt.Errorf("%s:%d: not valid JSON: %w", path, 1+strings.Count(text[:max(syntax.Offset-1, 0)], "\n"), err)
	case err != nil || file.Servers == nil:
		return nil, nil, fmt.Errorf(`%s must hold an object of the form {"mcpServers": {"NAME": {...}}}`, path)
	case len(file.Servers) > maxServers:
		return nil, nil, fmt.Errorf("%s names %d servers; the most is %d", path, len(file.Servers), maxServers)
	}
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(file.Servers)) {
		e := &entry{name: name}
		if err := e.read(file.Servers[name], folder); err != nil {
			problems = append(problems, fmt.Errorf("%s: the server %q: %w", path, name, err))
		} else if !e.Disabled {
			entries = append(entries, e)
			for _, key := range unknownKeys(file.Servers[name]) {
				warnings = append(warnings, fmt.Sprintf("the server %q: gg ignores its key %q", name, key))
			}
		}
	}
	return entries, warnings, errors.Join(problems...)
}

// unknownKeys are only warned of, since other programs read the same file.
func unknownKeys(object json.RawMessage) []string {
	var keys map[string]json.RawMessage
	_ = json.Unmarshal(object, &keys) // read has accepted it
	for field := range reflect.TypeFor[entry]().Fields() {
		delete(keys, field.Tag.Get("json"))
	}
	return slices.Sorted(maps.Keys(keys))
}

func (e *entry) read(object json.RawMessage, folder string) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(object, e)); ok {
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(wrong.Field, "its entry"), wrong.Value)
	}
	if e.Disabled {
		return nil
	}
	if err := e.expandAll(); err != nil {
		return err
	}
	if !filepath.IsAbs(e.Cwd) {
		e.Cwd = filepath.Join(folder, e.Cwd)
	}
	types := []string{"", "stdio"}
	if e.URL != "" {
		types = []string{"", "http", "streamable-http", "streamableHttp", "sse"}
	}
	switch address, err := url.Parse(e.URL); {
	case (e.Command == "") == (e.URL == ""):
		return errors.New("give it either a command or a url")
	case !slices.Contains(types, e.Type):
		return fmt.Errorf("its type cannot be %q: a command takes stdio, and a url takes http or sse", e.Type)
	case e.URL != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https"):
		return errors.New("its url must be an address that starts with http:// or https://")
	case min(e.TimeoutSecs, e.StartTimeoutSecs) < 0 || max(e.TimeoutSecs, e.StartTimeoutSecs) > maxSeconds:
		return fmt.Errorf("timeoutSecs and startTimeoutSecs must be positive, and at most %d", int(maxSeconds))
	}
	return nil
}

// expandAll puts gg's own environment in place of each ${NAME} or ${NAME:-DEFAULT}, and notes what may be secret.
func (e *entry) expandAll() (err error) {
	variable := regexp.MustCompile(`\$\{(\w+)(:-[^}]*)?\}`)
	expand := func(text string) string {
		return variable.ReplaceAllStringFunc(text, func(use string) string {
			parts := variable.FindStringSubmatch(use)
			value, set := os.LookupEnv(parts[1])
			if !set && parts[2] == "" {
				err = errors.Join(err, fmt.Errorf("it uses the variable %s, which is not set", parts[1]))
			}
			e.secrets = append(e.secrets, value)
			return cmp.Or(value, strings.TrimPrefix(parts[2], ":-"))
		})
	}
	e.Command, e.Cwd, e.URL = expand(e.Command), expand(e.Cwd), expand(e.URL)
	for i, arg := range e.Args {
		e.Args[i] = expand(arg)
	}
	for _, values := range []map[string]string{e.Env, e.Headers} {
		for name, value := range values {
			values[name] = expand(value)
			e.secrets = append(e.secrets, values[name])
		}
	}
	e.secrets = slices.DeleteFunc(append(e.secrets, e.URL), func(secret string) bool { return len(secret) < minSecret })
	slices.SortFunc(e.secrets, func(a, b string) int { return len(b) - len(a) })
	return err
}

// redact takes the entry's secrets out of a message.
func (e *entry) redact(message string) string {
	for _, secret := range e.secrets {
		message = strings.ReplaceAll(message, secret, "[redacted]")
	}
	return message
}

func (e *entry) keeps(tool string) bool {
	return (e.IncludeTools == nil || slices.Contains(e.IncludeTools, tool)) && !slices.Contains(e.ExcludeTools, tool)
}
