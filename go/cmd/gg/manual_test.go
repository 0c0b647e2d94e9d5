package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
)

const reference = "../../../docs/reference"

var (
	codeSpan = regexp.MustCompile("`([^`]+)`")
	flagName = regexp.MustCompile(`--([a-z][a-z-]*)`)
)

func page(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(reference, name))
	require.NoError(t, err)
	return string(text)
}

// rows returns the rows of each table whose first column has that heading, with their cells by heading.
func rows(markdown, first string) (found []map[string]string) {
	var headings []string
	for line := range strings.Lines(markdown) {
		cells := strings.Split(strings.Trim(strings.ReplaceAll(line, `\|`, "/"), "|\n"), "|")
		switch {
		case !strings.HasPrefix(line, "|"):
			headings = nil
		case headings == nil:
			headings = cells
		case strings.TrimSpace(headings[0]) == first && !strings.Contains(cells[0], "---"):
			row := map[string]string{}
			for i, cell := range cells[:min(len(cells), len(headings))] {
				row[strings.TrimSpace(headings[i])] = strings.TrimSpace(cell)
			}
			found = append(found, row)
		}
	}
	return found
}

func captures(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func flagsOf(t *testing.T, command string) (names []string) {
	found, rest, err := rootCommand().Find(strings.Fields(command))
	require.NoError(t, err)
	require.Empty(t, rest)
	found.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			names = append(names, flag.Name)
		}
	})
	return names
}

func TestTheManualListsEveryCommand(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		assert.True(t, strings.Contains(page(t, "cli.md"), "`"+command.CommandPath()), "cli.md lacks %s", command.CommandPath())
		for _, member := range command.Commands() {
			if command.Name() != "completion" { // Its members are shells.
				visit(member)
			}
		}
	}
	visit(rootCommand())
}

func TestTheManualsTablesOfFlagsAreTheCommands(t *testing.T) {
	tabled := func(name string) (names []string) {
		for _, row := range rows(page(t, name), "Flag") {
			names = append(names, captures(flagName, row["Flag"])...)
		}
		return names
	}
	// The pages whose tables hold each command's flags.
	pages := map[string][]string{
		"run":     {"cli.md"},
		"chat":    {"cli.md"},
		"acp":     {"cli.md"},
		"runs":    {"cli.md"},
		"diff":    {"cli.md"},
		"undo":    {"cli.md"},
		"exec":    {"cli.md"},
		"prompt":  {"cli.md"},
		"mcp":     {"cli.md", "mcp.md"},
		"console": {"cli.md", "console.md"},
		"study":   {"study.md", "workers.md"},
		"worker":  {"workers.md"},
	}
	taken := map[string][]string{}
	for command, names := range pages {
		var listed []string
		for _, name := range names {
			listed = append(listed, tabled(name)...)
			taken[name] = append(taken[name], flagsOf(t, command)...)
		}
		assert.Subset(t, listed, flagsOf(t, command), "gg %s has a flag that is in no table of %v", command, names)
	}
	for name, flags := range taken {
		assert.Subset(t, flags, tabled(name), "%s lists a flag that its commands lack", name)
	}
}

// setting is a part of the configuration's JSON Schema.
type setting struct {
	Properties map[string]setting
	Default    json.RawMessage
}

// settings returns every key of the configuration, by its dotted path.
func settings(t *testing.T) map[string]setting {
	data, err := gg.ConfigSchema()
	require.NoError(t, err)
	var top setting
	require.NoError(t, json.Unmarshal(data, &top))
	all := map[string]setting{}
	var visit func(prefix string, section setting)
	visit = func(prefix string, section setting) {
		for name, value := range section.Properties {
			all[prefix+name] = value
			visit(prefix+name+".", value)
		}
	}
	visit("", top)
	return all
}

// keysIn reads a cell such as "`shell.mode`, `.maxLines`", where a leading dot keeps the section.
func keysIn(cell string) (keys []string) {
	for _, key := range captures(codeSpan, cell) {
		if strings.HasPrefix(key, ".") {
			key = strings.TrimSuffix(keys[0], filepath.Ext(keys[0])) + key
		}
		keys = append(keys, key)
	}
	return keys
}

func TestTheManualsTablesOfKeysAreTheSchema(t *testing.T) {
	all := settings(t)
	var listed []string
	for _, row := range rows(page(t, "config.md"), "Key") {
		keys, defaults := keysIn(row["Key"]), strings.Split(row["Default"], ", ")
		tabled := row["Default"] != "" && len(defaults) == len(keys)
		listed = append(listed, keys...)
		for i, key := range keys {
			require.Contains(t, slices.Collect(maps.Keys(all)), key, "config.md lists a key that the schema lacks")
			// A default that is a list, is zero or depends on another key is described in words.
			if want := string(all[key].Default); tabled && want != "" && want != "0" && want[0] != '[' {
				got := strings.Trim(defaults[i], "`")
				if word, ok := map[string]string{"on": "true", "off": "false"}[got]; ok {
					got = word
				}
				assert.Equal(t, strings.Trim(want, `"`), got, "the default of %s in config.md", key)
			}
		}
	}
	for key, value := range all {
		covers := func(entry string) bool { return key == entry || strings.HasPrefix(key, entry+".") }
		assert.True(t, len(value.Properties) > 0 || slices.ContainsFunc(listed, covers), "config.md lacks the key %s", key)
	}
}

func TestTheLimitsThatCanBeSetAreTheDefaults(t *testing.T) {
	all := settings(t)
	number := func(key string) int {
		n, err := strconv.Atoi(string(all[key].Default))
		require.NoError(t, err, key)
		return n
	}
	want := map[string]string{
		"`--timeout`": fmt.Sprintf("%d s", number("timeoutSecs")),
		"`--memory`":  fmt.Sprintf("%d MiB", number("maxMemoryBytes")>>20),
	}
	for _, key := range []string{"maxDepth", "maxParallel", "tasks.maxTasks", "programs.keep"} {
		want["`"+key+"`"] = strconv.Itoa(number(key))
	}
	got := map[string]string{}
	for _, row := range rows(page(t, "limits.md"), "What") {
		if _, ok := want[row["Set by"]]; ok {
			got[row["Set by"]], _, _ = strings.Cut(row["Limit"], ", ")
		}
	}
	assert.Equal(t, want, got)
}
