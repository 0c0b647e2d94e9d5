package golang

import (
	"strconv"
	"strings"

	"example.com/gg/internal/language/toolschema"
)

const toolsPrelude = `package tools

import "gg/toolcall"

// A server may have no tools.
var _ toolcall.Reply

// What a tool answered.
type ToolResult struct {
	// Its text blocks, joined.
	Text string ` + "`json:\"text\"`" + `
	// All its content blocks.
	Content []map[string]any ` + "`json:\"content,omitzero\"`" + `
	// Its structured value, if it gave one.
	Structured any ` + "`json:\"structured,omitzero\"`" + `
}
`

func (arm) ToolNaming() toolschema.Naming {
	return toolschema.Naming{
		Function: toolschema.Pascal, Parameter: toolschema.Camel, Field: toolschema.Pascal,
		Type: toolschema.Pascal, Member: toolschema.Pascal,
		Reserved:         strings.Fields(keywords + " any bool float64 int nil options string toolcall"),
		ReservedInModule: []string{"ToolResult"},
		FlatMembers:      true,
	}
}

var toolSpelling = toolschema.Spelling{
	String: "string", Integer: "int", Number: "float64", Boolean: "bool", JSON: "any",
	List: "[]%s", Map: "map[string]%s", Nullable: "*%s", Box: "*%s", NullableBox: true,
	// A union has the method, and programs know an option of the type Self as Self2.
	ReservedOptions: []string{"MarshalJSON", "Self"},
}

// PrintTools writes a package over gg/toolcall, which reads the tags of its structs.
func (arm) PrintTools(module *toolschema.Module) (string, error) {
	p := toolPrinter{toolschema.NewPrinter(module, toolSpelling)}
	// Below the package clause, no description can pass for a build constraint.
	p.Printf("%s\n", toolsPrelude)
	p.Comment("// ", p.Doc)
	p.Walk(toolschema.Syntax{Enum: p.enum, Record: p.record, Union: p.union, Function: p.function})
	return p.Source(), nil
}

type toolPrinter struct{ *toolschema.Printer }

func (p toolPrinter) enum(named *toolschema.Named) {
	var names, values []string
	for _, member := range named.Members {
		names, values = append(names, member.ID), append(values, strconv.Quote(member.Wire))
	}
	p.Comment("// ", named.Doc)
	p.Printf("type %s string\n\nconst (\n", named.ID)
	for i, name := range names {
		p.Printf("\t%s %s = %s\n", name, named.ID, values[i])
	}
	// The constants are exports of their own, so this comment is what shows them with their type.
	p.Printf(")\n\n// Values lists the strings of %s.\n", strings.Join(names, ", "))
	p.Printf("func (%s) Values() []string { return []string{%s} }\n", named.ID, strings.Join(values, ", "))
}

func (p toolPrinter) record(named *toolschema.Named) {
	p.Comment("// ", named.Doc)
	p.structure(named.ID, named.Fields, p.Sent(named))
	if toolschema.RestOf(named.Fields) != nil {
		p.Printf("\nfunc (r %s) MarshalJSON() ([]byte, error) { return toolcall.Marshal(r) }\n", named.ID)
	}
}

func (p toolPrinter) structure(id string, fields []*toolschema.Field, sent bool) {
	p.Printf("type %s struct {\n", id)
	for _, field := range fields {
		given := field.Given(sent)
		spelled := p.Type(given)
		if !field.Required {
			spelled = p.omissible(given)
		}
		// A parameter starts with a small letter, and with a capital it is no keyword.
		name := strings.ToUpper(field.ID[:1]) + strings.TrimSuffix(field.ID[1:], "_")
		p.Comment("\t// ", field.Doc)
		p.Printf("\t%s %s %s\n", name, spelled, fieldTag(field))
	}
	p.Printf("}\n")
}

func fieldTag(field *toolschema.Field) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.$@/ "
	if field.Rest {
		return "`tool:\"rest\"`"
	}
	name, exact := field.Wire, ""
	if name == "" || name == "-" || strings.Trim(name, plain) != "" {
		name, exact = "", " key:"+strings.ReplaceAll(strconv.Quote(field.Wire), "`", `\x60`)
	}
	if !field.Required {
		name += ",omitzero"
	}
	return "`json:\"" + name + `"` + exact + "`"
}

func (p toolPrinter) union(union *toolschema.NamedUnion) {
	p.Printf("// Exactly one field is set.\ntype %s struct {\n", union.ID)
	for _, option := range union.Options {
		p.Printf("\t%s %s `tool:\"option\"`\n", option.ID, p.omissible(option.Type))
	}
	p.Printf("}\n\nfunc (u %s) MarshalJSON() ([]byte, error) { return toolcall.Marshal(u) }\n", union.ID)
}

// function takes its optional arguments as the SDK's do, in a struct that may be left out.
func (p toolPrinter) function(f *toolschema.Function) {
	var parameters, pointers []string
	for _, parameter := range f.Required() {
		parameters = append(parameters, parameter.ID+" "+p.Type(parameter.Type))
		pointers = append(pointers, strconv.Quote(parameter.Wire)+": &"+parameter.ID)
	}
	rest := "nil"
	if f.Open {
		pointers, rest = nil, f.Parameters[0].ID
	}
	if len(f.Optional()) > 0 {
		p.Printf("// The optional arguments of %s. One that is nil is not sent; new(value) makes a pointer.\n", f.ID)
		p.structure(f.Arguments, f.Optional(), true)
		p.Printf("\n")
		parameters, rest = append(parameters, "options ..."+f.Arguments), "toolcall.Options(options)"
	}
	result, read := "ToolResult", "Whole"
	if f.Result != nil {
		result, read = p.Type(f.Result), "Structured"
	}
	p.Comment("// ", f.Doc, toolschema.Describe("Parameters:", f.Required(), "    ", func(f *toolschema.Field) string { return "  - " + f.ID + ": " }))
	p.Printf("func %s(%s) (%s, error) {\n", f.ID, strings.Join(parameters, ", "), result)
	p.Printf("\treturn toolcall.%s[%s](toolcall.Call(%q, %q, toolcall.Arguments{%s}, %s))\n}\n",
		read, result, p.Server, f.Wire, strings.Join(pointers, ", "), rest)
}

// omissible writes a type whose nil means that there is no value.
func (p toolPrinter) omissible(t *toolschema.Type) string {
	if t.Kind == toolschema.List || t.Kind == toolschema.Map || t.Kind == toolschema.JSON {
		return p.Type(t)
	}
	return p.OrNull(t)
}
