package mcpclient

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"example.com/gg/internal/text/textfile"
)

const (
	maxFileBytes = 256 << 10
	maxServers   = 64
)

// origin is where a file of servers lies, which decides what its paths and variables mean.
type origin struct {
	// folder is where relative paths count from, and project is what ${workspaceFolder} stands for.
	folder, project string
	// gemini marks a file of Gemini CLI's, which has $NAME for a variable and a timeout in milliseconds.
	gemini bool
	// literal marks servers that come from no file, and have no variables.
	literal bool
}

func originOf(path, workspace string) (o origin, err error) {
	if o.folder, err = filepath.Abs(filepath.Dir(path)); err != nil {
		return o, err
	}
	if o.project, err = filepath.Abs(workspace); err != nil {
		return o, err
	}
	if client := filepath.Base(o.folder); slices.Contains([]string{".cursor", ".vscode", ".gemini"}, client) {
		o.folder, o.gemini = filepath.Dir(o.folder), client == ".gemini"
		// A file in the home folder serves every project.
		if o.folder != filepath.Clean(os.Getenv("HOME")) {
			o.project = o.folder
		}
	}
	return o, nil
}

// readFile returns the enabled servers in the order of their names. Its error lists every problem.
func readFile(path, workspace string) (entries []*entry, warnings []string, _ error) {
	servers, err := serversIn(path)
	if err != nil {
		return nil, nil, err
	}
	from, err := originOf(path, workspace)
	if err != nil {
		return nil, nil, err
	}
	return readEntries(servers, path, from)
}

func readEntries(servers map[string]json.RawMessage, path string, from origin) (entries []*entry, warnings []string, _ error) {
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(servers)) {
		e := &entry{name: name, file: path}
		if err := e.read(servers[name], from); err != nil {
			problems = append(problems, fmt.Errorf("%s: the server %q: %w", path, name, err))
		} else if !e.Disabled {
			entries = append(entries, e)
			for _, key := range unknownKeys(servers[name], from) {
				warnings = append(warnings, fmt.Sprintf("the server %q: gg ignores its key %q", name, key))
			}
		}
	}
	return entries, warnings, errors.Join(problems...)
}

// serversIn reads JSON that may have comments and trailing commas.
func serversIn(path string) (map[string]json.RawMessage, error) {
	text, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	// A comment on the last line needs its line end.
	standard, err := hujson.Standardize([]byte(strings.TrimSuffix(text, "\n") + "\n"))
	if err != nil {
		return nil, fmt.Errorf("%s is not valid JSON: %s", path, strings.TrimPrefix(err.Error(), "hujson: "))
	}
	var file struct{ MCPServers, Servers map[string]json.RawMessage }
	if err := json.Unmarshal(standard, &file); err != nil || file.MCPServers == nil && file.Servers == nil {
		return nil, fmt.Errorf(`%s must hold an object of the form {"mcpServers": {"NAME": {...}}}`, path)
	}
	if file.MCPServers == nil {
		file.MCPServers = file.Servers
	}
	if len(file.MCPServers) > maxServers {
		return nil, fmt.Errorf("%s names %d servers; the most is %d", path, len(file.MCPServers), maxServers)
	}
	return file.MCPServers, nil
}
