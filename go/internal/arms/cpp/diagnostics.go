package cpp

import (
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/text/excerpt"
)

// The caps on diagnostics that lie in a library. One in the author's own file is always kept.
const (
	maxErrors = 4
	maxNotes  = 3
)

// maxLine is how many bytes of a line are kept. The name of a type that grew without end takes many thousands.
const maxLine = 800

var (
	diagnosticLine = regexp.MustCompile(`^(?:(\S.*?):(\d+):(\d+): |[\w+-]+: )?(?:fatal )?(error|note|warning): `)
	includedLine   = regexp.MustCompile(`^In (?:file included|module '[^']*' imported) from (.*):(\d+):$`)
	summaryLine    = regexp.MustCompile(`^\d+ .* generated\.$`)
	missingHeader  = regexp.MustCompile(`(?m)^\S.*error: '(.+)' file not found`)
	// memberFolder is the folder that an archive's member was built in.
	memberFolder = regexp.MustCompile(`\.a\([^)]*/`)
)

// diagnostic is an error or a note as clang rendered it: the includes that led to it, its line, and its excerpt.
type diagnostic struct {
	lines []string
	note  bool
	// authored is true if the diagnostic lies in the author's text, and place is set if that is under its own name.
	authored bool
	place    *language.Location
	// includedAt is the author's #include that led to a diagnostic in a header.
	includedAt *language.Location
}

// parseDiagnostics splits clang's output into errors, each followed by its notes, and the closing summary.
func parseDiagnostics(output string) (groups [][]diagnostic, summary string) {
	var next diagnostic
	var last *diagnostic
	for line := range strings.SplitSeq(strings.TrimSpace(output), "\n") {
		if m := includedLine.FindStringSubmatch(line); m != nil {
			if !slices.Contains(next.lines, line) {
				next.lines = append(next.lines, line)
			}
			if isOwnFile(m[1]) {
				next.includedAt = location(m[1], m[2], "0")
			}
		} else if m := diagnosticLine.FindStringSubmatch(line); m != nil {
			next.lines, next.note, next.authored = append(next.lines, line), m[4] == "note", isAuthored(m[1])
			if isOwnFile(m[1]) {
				next.place = location(m[1], m[2], m[3])
			}
			if !next.note || groups == nil {
				groups = append(groups, nil)
			}
			group := &groups[len(groups)-1]
			*group = append(*group, next)
			last, next = &(*group)[len(*group)-1], diagnostic{}
		} else if summaryLine.MatchString(line) {
			summary = line
		} else if last != nil {
			last.lines = append(last.lines, line)
		}
	}
	return groups, summary
}

// isAuthored goes by what a file is not, because #line lets a program call itself anything.
func isAuthored(file string) bool {
	foreign := []string{sdkAlias + "/", "gg/", "gg.hpp", language.ModuleDir(""), "<built-in>", "<command line>", "<scratch space>"}
	return file != "" && !slices.ContainsFunc(foreign, func(prefix string) bool { return strings.HasPrefix(file, prefix) })
}

// isOwnFile reports whether a file is the program or a code module, under its own name.
func isOwnFile(file string) bool {
	return file == programFile || isAuthored(file) && strings.HasSuffix(file, moduleExtension) && !strings.Contains(file, "/")
}

func location(file, line, column string) *language.Location {
	return new(language.ParseLocation(file, line, column))
}

// compilerRejection returns what the author reads of clang's output, or nil if that names no file of theirs.
func compilerRejection(output string) *language.Error {
	groups, summary := parseDiagnostics(output)
	all := slices.Concat(groups...)
	if !slices.ContainsFunc(all, func(d diagnostic) bool { return d.authored || d.includedAt != nil }) {
		return nil
	}
	lines := capDiagnostics(groups)
	for i, line := range lines {
		if len(line) > maxLine {
			lines[i] = excerpt.Head(line, maxLine/2) + " … " + excerpt.Tail(line, maxLine/2)
		}
	}
	if summary != "" {
		lines = append(lines, summary)
	}
	return &language.Error{Band: language.Compile, Message: strings.Join(lines, "\n"), Location: firstPlace(all)}
}

func firstPlace(all []diagnostic) (included *language.Location) {
	for _, d := range all {
		if d.place != nil {
			return d.place
		}
		if included == nil {
			included = d.includedAt
		}
	}
	return included
}

func capDiagnostics(groups [][]diagnostic) (lines []string) {
	var droppedErrors, droppedNotes int
	for i, group := range groups {
		// An error in a library stays with the author's note under it, which would mean nothing alone.
		if i >= maxErrors && !slices.ContainsFunc(group, func(d diagnostic) bool { return d.authored }) {
			droppedErrors++
			droppedNotes += len(group) - 1
			continue
		}
		for depth, d := range group {
			if d.authored || depth == 0 || (depth <= maxNotes && i < maxErrors) {
				lines = append(lines, d.lines...)
			} else {
				droppedNotes++
			}
		}
	}
	if droppedErrors+droppedNotes > 0 {
		lines = append(lines, leftOut(droppedErrors, droppedNotes))
	}
	return lines
}

// linkerRejection returns what the author reads of wasm-ld's output, or nil if the fault is not theirs.
func linkerRejection(output string) *language.Error {
	if strings.Contains(output, "undefined symbol: main\n") {
		return errNoMain()
	}
	if !strings.Contains(output, "undefined symbol: ") && !strings.Contains(output, objectFile) {
		return nil
	}
	output = memberFolder.ReplaceAllString(output, ".a(")
	// The linker repeats an error for each use of the symbol.
	var kept []string
	for message := range strings.SplitSeq("\n"+strings.TrimSpace(output), "\nwasm-ld: ") {
		message = "wasm-ld: " + strings.Replace(strings.TrimSpace(message), objectFile+": ", "", 1)
		if strings.HasPrefix(message, "wasm-ld: error: ") && !slices.Contains(kept, message) {
			kept = append(kept, message)
		}
	}
	if len(kept) == 0 {
		return nil
	}
	if len(kept) > maxErrors {
		kept = append(kept[:maxErrors], leftOut(len(kept)-maxErrors, 0))
	}
	return &language.Error{Band: language.Compile, Message: strings.Join(kept, "\n")}
}

func (arm) UnresolvedImports(diagnostics string) []string {
	var names []string
	for _, m := range missingHeader.FindAllStringSubmatch(diagnostics, -1) {
		names = append(names, m[1])
	}
	return names
}
