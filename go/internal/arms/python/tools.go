package python

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/language/toolschema"
)

const (
	keywords = `False None True and as assert async await break class continue def del elif else except finally for from
		global if import in is lambda nonlocal not or pass raise return try while with yield`

	// toolsPreamble starts a module of tools. gg/_tools.py gives each function its body.
	toolsPreamble = `from dataclasses import dataclass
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

var scalars = map[toolschema.Kind]string{
	toolschema.String: "str", toolschema.Integer: "int", toolschema.Number: "float", toolschema.Boolean: "bool", toolschema.JSON: "Any",
}

// ToolNaming respells functions and parameters. A record is a dict, and an enum a string, so they keep the server's names.
func (arm) ToolNaming() toolschema.Naming {
	return toolschema.Naming{
		Function: toolschema.Snake, Parameter: toolschema.Snake, Type: toolschema.Pascal,
		Reserved:         strings.Fields(keywords),
		ReservedInModule: strings.Fields("str int float bool list dict dataclass Any Literal NotRequired TypedDict ToolResult"),
		Unions:           true,
		NoBlockComments:  true,
	}
}

func (arm) PrintTools(module *toolschema.Module) (string, error) {
	var out strings.Builder
	if module.Doc != "" {
		out.WriteString(docstring("", module.Doc) + "\n")
	}
	out.WriteString(toolsPreamble)
	if slices.ContainsFunc(module.Functions, func(function *toolschema.Function) bool { return function.Result == nil }) {
		out.WriteString(toolResult)
	}
	for _, named := range module.Types {
		if named.Kind == toolschema.Enum {
			out.WriteString("\n\n" + enum(named))
		} else {
			out.WriteString("\n\n" + record(named))
		}
	}
	for _, tool := range module.Functions {
		out.WriteString("\n\n" + function(module.Server, tool))
	}
	return out.String(), nil
}

func enum(named *toolschema.Named) string {
	var members []string
	for _, member := range named.Members {
		members = append(members, quote(member.Wire))
	}
	return fmt.Sprintf("type %s = Literal[%s]\n%s", named.ID, strings.Join(members, ", "), docstring("", named.Doc))
}

func record(named *toolschema.Named) string {
	if toolschema.RestOf(named.Fields) != nil {
		listed := *named
		listed.Fields, listed.Doc = toolschema.Listed(named.Fields), cmp.Or(named.Doc, "A dict.")+"\n\nIt may have further keys."
		return "@_open_ended\n" + record(&listed)
	}
	// The first line stands for the type in a search, so it must not be a heading.
	doc := docstring(indent, cmp.Or(named.Doc, "A dict."),
		section("Keys", named.Fields, func(field *toolschema.Field) string { return quote(field.Wire) }))
	plain := !slices.ContainsFunc(named.Fields, func(field *toolschema.Field) bool {
		return !plainKey.MatchString(field.Wire) || slices.Contains(strings.Fields(keywords), field.Wire)
	})
	var fields []string
	for _, field := range named.Fields {
		hint := annotation(field.Type)
		if !plain && looksAhead(field.Type) {
			// A class's annotations are evaluated late, but a call's arguments are not.
			hint = quote(hint)
		}
		if !field.Required {
			hint = "NotRequired[" + hint + "]"
		}
		if plain {
			fields = append(fields, indent+field.Wire+": "+hint+"\n")
		} else {
			fields = append(fields, quote(field.Wire)+": "+hint)
		}
	}
	if plain {
		return fmt.Sprintf("class %s(TypedDict):\n%s%s", named.ID, doc, strings.Join(fields, ""))
	}
	// Assigning the call's result would make the record a value in the documentation, rather than a type.
	return fmt.Sprintf("class %s(TypedDict(%[1]q, {%s})):\n%s", named.ID, strings.Join(fields, ", "), doc)
}

func function(server string, tool *toolschema.Function) string {
	var parameters, keys []string
	for i, parameter := range toolschema.Listed(tool.Parameters) {
		if i == len(tool.Required()) {
			parameters = append(parameters, "*")
		}
		declared := parameter.ID + ": " + annotation(parameter.Type)
		switch kind := parameter.Type.Kind; {
		case parameter.Required:
		case kind == toolschema.Nullable, kind == toolschema.JSON:
			// None is a value to send.
			declared += " = ..."
		default:
			declared += " | None = None"
		}
		parameters, keys = append(parameters, declared), append(keys, quote(parameter.Wire))
	}
	if rest := toolschema.RestOf(tool.Parameters); rest != nil {
		parameters = append(parameters, "**"+rest.ID+": Any")
	}
	sent, result := "["+strings.Join(keys, ", ")+"]", "ToolResult"
	if tool.Open {
		sent = "None"
	}
	if tool.Result != nil {
		result = annotation(tool.Result)
	}
	doc := docstring(indent, cmp.Or(tool.Doc, "Calls the tool "+quote(tool.Wire)+"."),
		section("Args", tool.Parameters, func(field *toolschema.Field) string { return field.ID }))
	return fmt.Sprintf("@_tool(%s, %s, %s)\ndef %s(%s) -> %s:\n%s",
		quote(server), quote(tool.Wire), sent, tool.ID, strings.Join(parameters, ", "), result, doc)
}

func annotation(t *toolschema.Type) string {
	switch t.Kind {
	case toolschema.List:
		return "list[" + annotation(t.Elem) + "]"
	case toolschema.Map:
		return "dict[str, " + annotation(t.Elem) + "]"
	case toolschema.Nullable:
		return annotation(t.Elem) + " | None"
	case toolschema.Union:
		var options []string
		for _, option := range t.Options {
			options = append(options, annotation(option))
		}
		return strings.Join(options, " | ")
	case toolschema.Record, toolschema.Enum:
		return t.Named.ID
	}
	return scalars[t.Kind]
}

// looksAhead reports whether a type names a record that is not defined yet.
func looksAhead(t *toolschema.Type) bool {
	return t != nil && (t.Recursive || looksAhead(t.Elem) || slices.ContainsFunc(t.Options, looksAhead))
}

// section lists the fields that have a description, in Google's style. It is empty if none has.
func section(heading string, fields []*toolschema.Field, name func(*toolschema.Field) string) string {
	var entries string
	for _, field := range fields {
		if field.Doc != "" {
			entries += "\n" + indent + name(field) + ": " + strings.ReplaceAll(field.Doc, "\n", "\n"+indent+indent)
		}
	}
	if entries == "" {
		return ""
	}
	return heading + ":" + entries
}

func docstring(margin string, paragraphs ...string) string {
	text := strings.TrimSpace(strings.Join(paragraphs, "\n\n"))
	if text == "" {
		return ""
	}
	return toolschema.Comment(margin, `"""`+strings.NewReplacer(`\`, `\\`, `"""`, `""\"`).Replace(text)+"\n"+`"""`)
}

func quote(text string) string { return toolschema.Quote(`\u%04x`, text) }
