package typescript

import (
	"errors"
	"regexp"
	"strings"

	"example.com/gg/internal/arms/javascript"
	"example.com/gg/internal/language"
	"example.com/gg/internal/text/excerpt"
)

const (
	// maxMessageLine is how many characters of one line are shown.
	maxMessageLine = 1000
)

var (
	// diagnostic matches a located error with the indented lines that explain it.
	diagnostic = regexp.MustCompile(`(?m)^(\S.*?)\((\d+),(\d+)\): error TS\d+: .*(?:\n .*)*`)
	// missingGlobal matches the error, which has no place, for a type that tsc itself needs and the declarations lack.
	missingGlobal = regexp.MustCompile(`(?m)^error TS\d+: Cannot find global (type|value) .*`)
	// setupAdvice matches tsc's advice to install types or to change options, which an author cannot follow.
	setupAdvice = regexp.MustCompile(`(?m) Do you need to (install type definitions|change your target library).*$`)
	// unresolvedImport matches the error for an import that is not declared, and unresolvedModule that for a code module.
	// tsc takes one of Node's for a name.
	unresolvedImport = regexp.MustCompile(`error TS(?:\d+: Cannot find module [^']*|2591: Cannot find name )'([^']+)'`)
	unresolvedModule = regexp.MustCompile(`error TS\d+: Cannot find module [^']*'` + javascript.Specifier(""))
	// wantsNetwork matches the error for a way to the network that another runtime has.
	wantsNetwork = regexp.MustCompile(`error TS\d+: Cannot find (name|module) '(fetch|(node:)?(https?|net)|axios|node-fetch|undici)'`)
	// lineBreak matches what ends a line for tsc and in its source maps.
	lineBreak = regexp.MustCompile("\r\n|[\n\r\u2028\u2029]")
)

// rejection sorts tsc's output into a band. It is nil if no error lies in the source or in declarations.
func rejection(output string, source sourceFile) *language.Error {
	lines := lineBreak.Split(strings.TrimPrefix(source.text, "\uFEFF"), -1)
	var authored, generated []string
	var first *language.Location
	for _, match := range diagnostic.FindAllStringSubmatch(output, -1) {
		text, file := match[0], match[1]
		switch {
		case file == source.name:
			place := language.ParseLocation(file, match[2], match[3])
			if first == nil {
				first = &place
			}
			if len(authored) < language.MaxDiagnostics {
				text = withSource(text, place.Line, lines)
			}
			authored = append(authored, text)
		case strings.HasSuffix(file, ".d.ts"):
			generated = append(generated, text)
		}
	}
	missing := missingGlobal.FindAllString(output, -1)
	authored = append(authored, missing...)
	switch {
	case strings.Contains(strings.Join(missing, ""), "'Object'"):
		// No edition lacks that, so the declarations are broken.
		return &language.Error{Band: language.Lowering, Message: language.CapDiagnostics(missing, "\n")}
	case authored != nil:
		message := language.CapDiagnostics(authored, "\n")
		if wantsNetwork.MatchString(message) {
			message += "\n" + javascript.NoNetwork
		}
		return &language.Error{Band: language.Compile, Message: message, Location: first}
	case generated != nil:
		return &language.Error{Band: language.Lowering, Message: language.CapDiagnostics(generated, "\n")}
	}
	return nil
}

// UnresolvedImports leaves out the SDK, code modules and the network, which no library can stand in for.
func (arm) UnresolvedImports(diagnostics string) []string {
	var names []string
	for _, match := range unresolvedImport.FindAllStringSubmatch(diagnostics, -1) {
		if !ownSpecifier.MatchString(match[1]) && !wantsNetwork.MatchString(match[0]) {
			names = append(names, match[1])
		}
	}
	return names
}

// advise adds a sentence to a rejection that complains of an import.
func advise(err error, advice string) error {
	if rejected, ok := errors.AsType[*language.Error](err); ok && unresolvedImport.MatchString(rejected.Message) {
		rejected.Message += "\n" + advice
	}
	return err
}

// withSource trims a diagnostic and adds the line that it is about.
func withSource(text string, line uint32, source []string) string {
	var shown []string
	for each := range strings.SplitSeq(setupAdvice.ReplaceAllString(text, ""), "\n") {
		shown = append(shown, excerpt.Line(each, maxMessageLine))
	}
	if line >= 1 && int(line) <= len(source) {
		shown = append(shown, javascript.SourceLine(line, excerpt.Line(source[line-1], javascript.MaxSourceLine)))
	}
	return strings.Join(shown, "\n")
}
