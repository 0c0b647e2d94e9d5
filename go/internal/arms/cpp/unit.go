package cpp

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"example.com/gg/internal/language"
)

const byteOrderMark = "\uFEFF"

var (
	// directive matches a preprocessor line with its continuations, its name, and the word after that.
	directive = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(\w*)[ \t]*(\w*)(?:\\\n|.)*`)
	// stdSpecialization starts a declaration that adds to namespace std.
	stdSpecialization = `namespace\s+std\s*|template\s*<[^;{}]*>\s*(?:struct|class)\s+(?:::)?std::[^;{}]*`
)

// moduleName is the named module of a key. Neither `module` nor `import` may be a part of such a name.
func moduleName(key string) string {
	return "lib." + cmp.Or(moduleStyle.ImportKeys[key], key)
}

// interfaceUnit wraps a code module as a named module, with each of its lines under the author's own number.
func interfaceUnit(module language.Module) string {
	source := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(module.Source, byteOrderMark))
	fragment, body := hoistIncludes(source, module.File())
	// Directly inside an export, clang refuses static helpers and anonymous namespaces.
	opener := fmt.Sprintf(`export namespace lib::%s { extern "C++" {`, module.Key)
	return fmt.Sprintf("module;\n#include <gg.hpp>\n#define %s __module_private__\n%sexport module %s;\n%s\n#line 1 %q\n%s\n\n}}\n",
		hiddenKeyword, fragment, moduleName(module.Key), opener, module.File(), liftOut(body, module.Key, opener))
}

// hoistIncludes moves the includes of source into a fragment, with copies of the conditions and macros that govern them.
func hoistIncludes(source, file string) (fragment, body string) {
	code, _ := mask(source)
	blanked := []byte(source)
	var saved, copied, restored strings.Builder
	line, counted, depth := 1, 0, 0
	var kept, keptDepth int
	for _, m := range directive.FindAllStringSubmatchIndex(code, -1) {
		start, end, name := m[0], m[1], code[m[2]:m[3]]
		switch name {
		case "if", "ifdef", "ifndef":
			depth++
		case "endif":
			depth--
		case "define", "undef":
			// The body defines these again, and an include guard must not find itself defined.
			fmt.Fprintf(&saved, "#pragma push_macro(%q)\n", code[m[4]:m[5]])
			fmt.Fprintf(&restored, "#pragma pop_macro(%q)\n", code[m[4]:m[5]])
		case "include", "elif", "elifdef", "elifndef", "else":
		default:
			continue
		}
		// A comment that runs on from the line before or to the next one stays behind.
		start += strings.IndexByte(code[start:end], '#')
		if open := strings.LastIndex(source[start:end], "/*"); open >= 0 &&
			strings.TrimSpace(code[start+open:end]) == "" && !strings.ContainsAny(source[start+open:end], `"`) {
			end = start + open
		}
		line, counted = line+strings.Count(code[counted:start], "\n"), start
		fmt.Fprintf(&copied, "#line %d %q\n%s%s\n", line, file, strings.Repeat(" ", start-m[0]), source[start:end])
		if name == "include" {
			blank(blanked[start:end])
			kept, keptDepth = copied.Len(), depth
		}
	}
	if kept == 0 {
		return "", source
	}
	return saved.String() + copied.String()[:kept] + strings.Repeat("#endif\n", max(keptDepth, 0)) + restored.String(), string(blanked)
}

// liftOut steps out of the module's namespace for the declarations that mean something only at file scope: those that
// add to std, and the module's own namespace written in full.
func liftOut(body, key, opener string) string {
	code, _ := mask(body)
	code = directive.ReplaceAllStringFunc(code, func(line string) string { return strings.Repeat(" ", len(line)) })
	heads := regexp.MustCompile(`\b(?:` + stdSpecialization + `|namespace\s+lib\s*::\s*` + regexp.QuoteMeta(key) + `\s*)\{`)
	var lifted strings.Builder
	done, scanned, depth := 0, 0, 0
	for _, head := range heads.FindAllStringIndex(code, -1) {
		start, end := head[0], head[1]
		depth, scanned = depth+strings.Count(code[scanned:start], "{")-strings.Count(code[scanned:start], "}"), start
		if depth != 0 {
			continue
		}
		for open := 1; open > 0 && end < len(code); end++ {
			open += strings.Count(code[end:end+1], "{") - strings.Count(code[end:end+1], "}")
		}
		if rest := strings.TrimSpace(code[end:]); strings.HasPrefix(rest, ";") {
			end += strings.IndexByte(code[end:], ';') + 1
		}
		fmt.Fprintf(&lifted, `%s}} using namespace lib::%s; export extern "C++" { %s } %s`, body[done:start], key, body[start:end], opener)
		done = end
	}
	return lifted.String() + body[done:]
}
