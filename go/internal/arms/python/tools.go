package python

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/language/toolschema"
)

const (
	keywords = `False None True and as assert async await break class continue def del elif else except finally for from
		global if import in is lambda nonlocal not or pass raise return try while with yield`

	// toolsPrelude starts a module of tools. gg/_tools.py gives each function its body.
	toolsPrelude = `from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from gg._tools import open_ended as _open_ended, tool as _tool
`
	toolResult = `

@dataclass(frozen=True)
class ToolResult:
    """What a tool returns if it declares no type for its result.

    Attributes:
        text: Its text blocks, joined.
        content: All its blocks, each with a "type".
        structured: Its structured value, or None.
    """

    text: str
    content: list[dict[str, Any]]
    structured: Any
`
	indent = "    "
)

// plainKey matches a key that a class can declare as a public attribute, unless it is a keyword.
var plainKey = regexp.MustCompile(`^[A-Za-z]\w*$`)

// ToolNaming respells functions and parameters. A record is a dict, and an enum a string, so they keep the server's names.
func (arm) ToolNaming() toolschema.Naming {
	return toolschema.Naming{
		Function: toolschema.Snake, Parameter: toolschema.Snake, Type: toolschema.Pascal,
		Reserved:         strings.Fields(keywords),
		ReservedInModule: strings.Fields("str int float bool list dict dataclass Any Literal NotRequired TypedDict ToolResult"),
	}
}

var toolSpelling = toolschema.Spelling{
	String: "str", Integer: "int", Number: "float", Boolean: "bool", JSON: "Any",
	List: "list[%s]", Map: "dict[str, %s]", Nullable: "%s | None", Union: "%s", Or: " | ",
}

func (arm) PrintTools(module *toolschema.Module) (string, error) {
	p := toolPrinter{toolschema.NewPrinter(module, toolSpelling)}
	if p.Doc != "" {
		p.docstring("", p.Doc)
		p.Printf("\n")
	}
	p.Printf("%s", toolsPrelude)
	if slices.ContainsFunc(p.Functions, func(f *toolschema.Function) bool { return f.Result == nil }) {
		p.Printf("%s", toolResult)
	}
	p.Walk(toolschema.Syntax{Enum: p.enum, Record: p.record, Function: p.function})
	return p.Source(), nil
}

type toolPrinter struct{ *toolschema.Printer }

func (p toolPrinter) enum(named *toolschema.Named) {
	p.Printf("\ntype %s = Literal[%s]\n", named.ID, toolschema.Join(named.Members, ", ", toolschema.Name.Quoted))
	p.docstring("", named.Doc)
}

func (p toolPrinter) record(named *toolschema.Named) {
	// The first line stands for the type in a search, so it must not be a heading.
	listed, doc := toolschema.Listed(named.Fields), cmp.Or(named.Doc, "A dict.")
	if toolschema.RestOf(named.Fields) != nil {
		p.Printf("\n@_open_ended")
		doc += "\n\nIt may have further keys."
	}
	keys := toolschema.Describe("Keys:", listed, indent+indent, func(f *toolschema.Field) string { return indent + f.Quoted() + ": " })
	plain := !slices.ContainsFunc(listed, func(field *toolschema.Field) bool {
		return !plainKey.MatchString(field.Wire) || slices.Contains(strings.Fields(keywords), field.Wire)
	})
	hint := func(field *toolschema.Field) string {
		hint := p.Type(field.Type)
		if !plain && looksAhead(field.Type) {
			// A class's annotations are evaluated late, but a call's arguments are not.
			hint = toolschema.Quote(hint)
		}
		if !field.Required {
			hint = "NotRequired[" + hint + "]"
		}
		return hint
	}
	if !plain {
		// Assigning the call's result would make the record a value in the documentation, rather than a type.
		p.Printf("\nclass %s(TypedDict(%[1]q, {%s})):\n", named.ID,
			toolschema.Join(listed, ", ", func(f *toolschema.Field) string { return f.Quoted() + ": " + hint(f) }))
		p.docstring(indent, doc, keys)
		return
	}
	p.Printf("\nclass %s(TypedDict):\n", named.ID)
	p.docstring(indent, doc, keys)
	for _, field := range listed {
		p.Printf("%s%s: %s\n", indent, field.Wire, hint(field))
	}
}

func (p toolPrinter) function(tool *toolschema.Function) {
	var parameters, keys []string
	for i, parameter := range toolschema.Listed(tool.Parameters) {
		if i == len(tool.Required()) {
			parameters = append(parameters, "*")
		}
		declared := parameter.ID + ": " + p.Type(parameter.Type)
		switch kind := parameter.Type.Kind; {
		case parameter.Required:
		case kind == toolschema.Nullable, kind == toolschema.JSON:
			// None is a value to send.
			declared += " = ..."
		default:
			declared += " | None = None"
		}
		parameters, keys = append(parameters, declared), append(keys, parameter.Quoted())
	}
	if rest := toolschema.RestOf(tool.Parameters); rest != nil {
		parameters = append(parameters, "**"+rest.ID+": Any")
	}
	sent, result := "["+strings.Join(keys, ", ")+"]", "ToolResult"
	if tool.Open {
		sent = "None"
	}
	if tool.Result != nil {
		result = p.Type(tool.Result)
	}
	p.Printf("\n@_tool(%s, %s, %s)\n", toolschema.Quote(p.Server), tool.Quoted(), sent)
	p.Printf("def %s(%s) -> %s:\n", tool.ID, strings.Join(parameters, ", "), result)
	p.docstring(indent, cmp.Or(tool.Doc, "Calls the tool "+tool.Quoted()+"."),
		toolschema.Describe("Args:", tool.Parameters, indent+indent, func(f *toolschema.Field) string { return indent + f.ID + ": " }))
}

// looksAhead reports whether a type names a record that is not defined yet.
func looksAhead(t *toolschema.Type) bool {
	return t != nil && (t.Recursive || looksAhead(t.Elem) || slices.ContainsFunc(t.Options, looksAhead))
}

func (p toolPrinter) docstring(margin string, paragraphs ...string) {
	if text := toolschema.Paragraphs(paragraphs...); text != "" {
		p.Comment(margin, `"""`+strings.NewReplacer(`\`, `\\`, `"""`, `""\"`).Replace(text)+"\n"+`"""`)
	}
}
