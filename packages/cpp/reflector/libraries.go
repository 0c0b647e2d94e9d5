package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

var (
	headingLine = regexp.MustCompile(`^// == (.+) ==`)
	includeLine = regexp.MustCompile(`^#include (<[^>]+>)`)
)

// readLibraries reads the library set: #include lines under `// == Heading ==` lines.
func readLibraries(prelude string) ([]catalogue.LibraryGroup, error) {
	source, err := os.ReadFile(prelude)
	if err != nil {
		return nil, err
	}
	var groups []catalogue.LibraryGroup
	for line := range strings.Lines(string(source)) {
		if heading := headingLine.FindStringSubmatch(line); heading != nil {
			groups = append(groups, catalogue.LibraryGroup{Heading: heading[1]})
		} else if include := includeLine.FindStringSubmatch(line); include != nil {
			if len(groups) == 0 {
				return nil, fmt.Errorf("%s: %s stands under no `// == Heading ==` line", prelude, include[1])
			}
			last := &groups[len(groups)-1]
			last.Names = append(last.Names, include[1])
		}
	}
	return groups, nil
}
