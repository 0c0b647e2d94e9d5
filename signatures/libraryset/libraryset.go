// Package libraryset reads the libraries.txt of an arm, for its reflector.
package libraryset

import (
	"fmt"
	"os"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

// Read returns the groups in a file of names under [Heading] lines, and # comments.
func Read(file string) ([]catalogue.LibraryGroup, error) {
	source, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var groups []catalogue.LibraryGroup
	for line := range strings.Lines(string(source)) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			groups = append(groups, catalogue.LibraryGroup{Heading: strings.Trim(line, "[]")})
		case len(groups) == 0:
			return nil, fmt.Errorf("%s: %s stands under no [Heading] line", file, line)
		default:
			last := &groups[len(groups)-1]
			last.Names = append(last.Names, strings.Fields(line)...)
		}
	}
	return groups, nil
}
