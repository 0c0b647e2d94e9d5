package rust

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/gg/internal/language"
)

// maxShownValue is the length of the longest initializer that a declaration keeps.
const maxShownValue = 80

// crateText is the source of a module that rustc has accepted.
type crateText string

// readExports lists a module's public items. Those of a `pub mod` go by their paths.
func readExports(source string) []language.Export {
	source = strings.ReplaceAll(source, "\r\n", "\n")
	return crateText(source).exports(splitItems(tokenize(source)), "")
}

func (c crateText) exports(items []item, path string) (exports []language.Export) {
	for _, it := range items {
		switch {
		case it.keyword() == "macro_rules" && it.has("#[macro_export]"):
			exports = append(exports, language.Export{
				Name: it.name(), Kind: language.ExportFunction, Declaration: c.macro(it), Comment: it.comment,
			})
		case !it.public():
		case it.keyword() == "mod":
			exports = append(exports, c.exports(it.members(), path+it.name()+"::")...)
		case it.keyword() == "use":
			for _, name := range usedNames(upTo(it.afterKeyword(), ";")) {
				exports = append(exports, language.Export{
					Name: path + name, Kind: kindByCase(name), Declaration: c.text(it.tokens), Comment: it.comment,
				})
			}
		default:
			if export := c.export(it, items); export.Kind != "" && export.Name != "" {
				export.Name = path + export.Name
				exports = append(exports, export)
			}
		}
	}
	return exports
}

func (c crateText) export(it item, siblings []item) language.Export {
	export := language.Export{Name: it.name(), Comment: it.comment, Declaration: c.declaration(it)}
	switch it.keyword() {
	case "fn":
		export.Kind = language.ExportFunction
		export.ParameterTypes, export.ReturnTypes = signatureTypes(it.head())
	case "const", "static":
		export.Kind = language.ExportValue
	case "struct", "enum", "union", "trait", "type":
		export.Kind = language.ExportType
		for _, block := range siblings {
			if implemented(block) == export.Name {
				export.Declaration += c.implementation(block)
			}
		}
	}
	return export
}

// declaration is an item without the bodies of its functions.
func (c crateText) declaration(it item) string {
	switch it.keyword() {
	case "fn":
		return c.text(it.head())
	case "trait":
		return c.block(it, it.members())
	case "const", "static":
		if at := indexOf(it.tokens, "="); at > it.keywordAt+1 && len(c.text(it.tokens[at:])) > maxShownValue {
			return c.text(it.tokens[:at]) + ";"
		}
	}
	var derives string
	for _, attribute := range it.attributes {
		if len(attribute.inner) > 0 && attribute.inner[0].text == "derive" {
			derives += "#" + attribute.text + "\n"
		}
	}
	return derives + c.text(it.tokens)
}

// implementation is what an `impl` adds to its type's declaration: the trait, or else the public members.
func (c crateText) implementation(block item) string {
	if indexOf(upTo(block.tokens, "where"), "for") >= 0 {
		return "\n" + c.text(block.head())
	}
	members := slices.DeleteFunc(block.members(), func(member item) bool { return !member.public() })
	if len(members) == 0 {
		return ""
	}
	return "\n" + c.block(block, members)
}

func (c crateText) block(it item, members []item) string {
	var body string
	for _, member := range members {
		for line := range strings.Lines(member.comment) {
			body += strings.TrimSpace("/// "+line) + "\n"
		}
		body += strings.TrimSuffix(c.declaration(member), ";") + ";\n"
	}
	var indented string
	for line := range strings.Lines(body) {
		indented += "    " + line
	}
	return c.text(it.head()) + " {\n" + indented + "}"
}

// macro shows what each rule matches.
func (c crateText) macro(it item) string {
	declaration := "macro_rules! " + it.name() + " {\n"
	var rules []token
	for _, t := range it.tokens {
		rules = append(rules, t.inner...)
	}
	for i, t := range rules {
		if i > 0 && t.text == "=" {
			declaration += "    " + rules[i-1].text + " => { ... };\n"
		}
	}
	return declaration + "}"
}

// text is the source of some tokens, less the indentation of their first line.
func (c crateText) text(tokens []token) string {
	before := string(c[:tokens[0].start])
	line := before[strings.LastIndexByte(before, '\n')+1:]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return strings.ReplaceAll(string(c[tokens[0].start:tokens[len(tokens)-1].end()]), "\n"+indent, "\n")
}

// implemented names the type that an `impl` is for. It is empty for any other item.
func implemented(it item) (name string) {
	if it.keyword() != "impl" {
		return ""
	}
	header := upTo(it.afterKeyword(), "where")
	outsideAngles(header[indexOf(header, "for")+1:], func(t token) bool {
		if t.kind == wordToken {
			name = t.text
		}
		return false
	})
	return name
}

func upTo(tokens []token, text string) []token {
	if at := indexOf(tokens, text); at >= 0 {
		return tokens[:at]
	}
	return tokens
}

// signatureTypes reads a function's head.
func signatureTypes(signature []token) (parameters, returns []string) {
	at := outsideAngles(signature, func(t token) bool { return t.opens('(') })
	if at < 0 {
		return nil, nil
	}
	for _, parameter := range commaSeparated(signature[at].inner) {
		parameters = typeNames(parameters, parameter[indexOf(parameter, ":")+1:])
	}
	return parameters, typeNames(nil, upTo(signature[at+1:], "where"))
}

// typeNames adds each path that ends in a capitalised name, which leaves out keywords and primitive types.
func typeNames(names []string, tokens []token) []string {
	path := ""
	for i, t := range tokens {
		names = typeNames(names, t.inner)
		next := ""
		if i+1 < len(tokens) {
			next = tokens[i+1].text
		}
		switch first, _ := utf8.DecodeRuneInString(t.text); {
		case t.kind != wordToken:
		case next == "::":
			path += t.text + "::"
		default:
			// A name before = is an associated type, as in Iterator<Item = T>.
			if unicode.IsUpper(first) && next != "=" && !slices.Contains(names, path+t.text) {
				names = append(names, path+t.text)
			}
			path = ""
		}
	}
	return names
}

// usedNames returns the names that the path of a `use` declares. A glob declares none that can be read here.
func usedNames(path []token) (names []string) {
	if len(path) == 0 {
		return nil
	}
	last := path[len(path)-1]
	if last.kind == wordToken && last.text != "_" && last.text != "self" {
		return []string{last.text}
	}
	for _, inner := range commaSeparated(last.inner) {
		names = append(names, usedNames(inner)...)
	}
	return names
}

// kindByCase tells what a re-export is from Rust's naming conventions.
func kindByCase(name string) language.ExportKind {
	switch name {
	case strings.ToLower(name):
		return language.ExportFunction
	case strings.ToUpper(name):
		return language.ExportValue
	}
	return language.ExportType
}
