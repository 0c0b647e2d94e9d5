package lib

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"
)

// looseKey starts a top-level entry whose value is neither quoted, a block nor an alias.
var looseKey = regexp.MustCompile(`^[\w-]+:(?:[ \t]+[^ \t"'|>*]|[ \t]*$)`)

// quoteLoose puts quotes round each value that is not YAML as it stands, such as `description: Use when: asked`, which
// other agents accept. Every line keeps its number.
func quoteLoose(lines []string) []string {
	lines = slices.Clone(lines)
	for start, end := 0, 0; start < len(lines); start = end {
		end = entryEnd(lines, start)
		entry := strings.Join(lines[start:end], "\n")
		if looseKey.MatchString(lines[start]) && yaml.Unmarshal([]byte(entry), new(yaml.Node)) != nil {
			key, value, _ := strings.Cut(strings.TrimRight(entry, " \t\n"), ":")
			copy(lines[start:end], strings.Split(key+": '"+strings.ReplaceAll(value, "'", "''")+"'", "\n"))
		}
	}
	return lines
}

// entryEnd returns the index of the first line after at that starts a top-level entry, or else the number of lines.
func entryEnd(lines []string, at int) int {
	for at++; at < len(lines) && (lines[at] == "" || lines[at][0] == ' ' || lines[at][0] == '\t'); {
		at++
	}
	return at
}

// firstBroken returns the index of the line that starts the first entry that is not YAML. For some errors, the parser
// gives only the line where the whole mapping starts.
func firstBroken(lines []string) int {
	return sort.Search(len(lines), func(at int) bool {
		return yaml.Unmarshal([]byte(strings.Join(lines[:entryEnd(lines, at)], "\n")), new(yaml.Node)) != nil
	})
}
