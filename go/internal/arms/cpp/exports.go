package cpp

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/language"
)

// maxInitializer is the longest definition of a value that is shown whole.
const maxInitializer = 160

var exportKinds = map[string]language.ExportKind{
	"FunctionDecl":          language.ExportFunction,
	"VarDecl":               language.ExportValue,
	"CXXRecordDecl":         language.ExportType,
	"EnumDecl":              language.ExportType,
	"TypedefDecl":           language.ExportType,
	"TypeAliasDecl":         language.ExportType,
	"TypeAliasTemplateDecl": language.ExportType,
	"ConceptDecl":           language.ExportType,
}

var (
	commentMarker = regexp.MustCompile(`^\s*(?://[/!]*<?|/\*[*!]*<?|\*+)? ?`)
	// typeName matches a built-in type of several words, a number, or a qualified name.
	typeName = regexp.MustCompile(`\b(?:(?:unsigned|signed|long) )+(?:char|short|int|long|double)\b|[\pL\w]+(?:::[\pL\w]+)*`)
	notTypes = strings.Fields("const volatile __restrict struct class enum union typename template auto decltype noexcept true false")
	// memberInitializers matches the end of a constructor's signature and the list that follows it.
	memberInitializers = regexp.MustCompile(`(\)\s*(?:noexcept\s*)?):[^:]`)
)

// unitText is an interface unit, which a dump's positions point into.
type unitText string

// readExports lists what a module offers, in the order written.
func readExports(unit unitText, namespace *node) (exports []language.Export) {
	index := map[string]int{}
	// hidden holds the declarations of static names, whose later declarations need not repeat the word.
	hidden := map[string]bool{}
	namespace.walk("", false, func(d *node, prefix string, private bool) {
		subject := d.subject()
		kind, name := exportKinds[subject.Kind], prefix+d.Name
		hidden[d.ID] = private || subject.StorageClass == "static" || d.PreviousDecl != "" && hidden[d.PreviousDecl]
		if kind == "" || d.Name == "" || name == "main" || hidden[d.ID] || subject.ExplicitlyDeleted {
			return
		}
		i, seen := index[name]
		if seen && d.PreviousDecl == "" && kind != exports[i].Kind {
			return
		}
		if !seen {
			// A static data member that is defined outside its class is no name of the namespace.
			if kind == language.ExportValue && d.PreviousDecl != "" {
				return
			}
			i, index[name] = len(exports), len(exports)
			exports = append(exports, language.Export{Name: name, Kind: kind})
		}
		unit.describe(&exports[i], d)
	})
	return exports
}

// describe adds one of its declarations to an export.
func (u unitText) describe(export *language.Export, d *node) {
	if comment := u.comment(d); !strings.Contains(export.Comment, comment) {
		export.Comment = strings.TrimSpace(export.Comment + "\n\n" + comment)
	}
	switch export.Kind {
	case language.ExportFunction:
		if d.PreviousDecl != "" && export.Declaration != "" {
			return
		}
		function, signature := d.subject(), strings.TrimPrefix(oneLine(u.withoutBodies(d)), lazy)
		if d.Loc.ExpansionLoc != nil {
			// A macro wrote it, so the source holds no signature.
			signature = strings.Replace(function.Type.QualType, "(", d.Name+"(", 1) + ";"
		}
		export.Declaration = strings.TrimSpace(export.Declaration + "\n" + signature)
		export.ReturnTypes = addTypeNames(export.ReturnTypes, resultType(function.Type.QualType))
		for _, parameter := range function.Inner {
			if parameter.Kind == "ParmVarDecl" {
				export.ParameterTypes = addTypeNames(export.ParameterTypes, parameter.Type.QualType)
			}
		}
	case language.ExportType:
		// A definition says more than a forward declaration, on either side of it.
		if text := u.withoutBodies(d); len(text) > len(export.Declaration) {
			export.Declaration = text
		}
	case language.ExportValue:
		text := u.slice(d.Range.Begin.start(), d.Range.End.end())
		if len(text) > maxInitializer || strings.Contains(text, "\n") {
			text = u.slice(d.Range.Begin.start(), d.Loc.end())
		}
		export.Declaration = text + ";"
	}
}

func (u unitText) slice(start, end int) string {
	if start < 0 || start > end || end > len(u) {
		return ""
	}
	return string(u[start:end])
}

// withoutBodies returns a declaration as written, with a semicolon for the body of each function in it.
func (u unitText) withoutBodies(d *node) string {
	var text strings.Builder
	done := d.Range.Begin.start()
	var cut func(n *node)
	cut = func(n *node) {
		body := n.child("CompoundStmt", "CXXTryStmt")
		if body == nil {
			for _, child := range n.Inner {
				if strings.HasSuffix(child.Kind, "Decl") && !child.IsImplicit {
					cut(child)
				}
			}
			return
		}
		// An instantiation repeats its template's positions, and a defaulted function has a body that nobody wrote.
		start := body.Range.Begin.start()
		if start < done || body.Range.End.start() <= start {
			return
		}
		if n.Kind == "CXXConstructorDecl" {
			signature, _ := mask(u.slice(n.Loc.start(), start))
			if m := memberInitializers.FindStringSubmatchIndex(signature); m != nil {
				start = n.Loc.start() + m[3]
			}
		}
		text.WriteString(strings.TrimRight(u.slice(done, start), " \t\n") + ";")
		done = body.Range.End.end()
	}
	cut(d)
	text.WriteString(u.slice(done, d.Range.End.end()))
	return strings.TrimSuffix(text.String(), ";") + ";"
}

// oneLine joins the lines of a signature, less the comments that would swallow what follows them.
func oneLine(signature string) string {
	lines := strings.Split(signature, "\n")
	for i, line := range lines {
		for _, span := range token.FindAllStringIndex(line, -1) {
			if strings.HasPrefix(line[span[0]:], "//") {
				line = line[:span[0]]
				break
			}
		}
		lines[i] = strings.TrimSpace(line)
	}
	return strings.ReplaceAll(strings.Join(lines, " "), "( ", "(")
}

// comment returns the comment that clang attached to a declaration, without its markers.
func (u unitText) comment(d *node) string {
	full := cmp.Or(d.child("FullComment"), d.subject().child("FullComment"))
	if full == nil || full.Range.End.start() == 0 {
		return ""
	}
	// The range may stop short of the last line's end.
	rest, _, _ := strings.Cut(u.slice(full.Range.End.start(), len(u)), "\n")
	rest, _, _ = strings.Cut(rest, "*/")
	lines := strings.Split(u.slice(full.Range.Begin.start(), full.Range.End.start())+rest, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(commentMarker.ReplaceAllString(strings.TrimSuffix(line, "*/"), ""), " \t")
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// resultType takes the result out of a function's type, as clang prints it.
func resultType(function string) string {
	depth, parameters := 0, -1
	for i := range len(function) {
		switch {
		case depth == 0 && strings.HasPrefix(function[i:], "->"):
			return function[i+len("->"):]
		case function[i] == '(' || function[i] == '<':
			if depth == 0 && function[i] == '(' && parameters < 0 {
				parameters = i
			}
			depth++
		case function[i] == ')' || function[i] == '>':
			depth--
		}
	}
	return function[:max(parameters, 0)]
}

// addTypeNames adds the names in a type, each once. A template argument is a name of its own.
func addTypeNames(names []string, cppType string) []string {
	// What clang deduced for a lambda has no name, and is printed as a place in parentheses.
	cppType, _, _ = strings.Cut(cppType, "(lambda at ")
	for _, name := range typeName.FindAllString(cppType, -1) {
		if name[0] > '9' && !slices.Contains(notTypes, name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
