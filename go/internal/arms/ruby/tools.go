package ruby

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/language/toolschema"
)

const toolResult = `
# What a tool returns if it declares no type for its result: its text blocks joined, all its blocks, and any structured value.
ToolResult = Data.define(
  :text, #: String
  :content, #: Array[Hash[String, untyped]]
  :structured #: untyped
)
`

var plainSymbol = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// ToolNaming reserves no keyword, since each may name a method or a keyword argument. It keeps the methods that Ruby and
// gg_shell/tools.rb call on a Data or a module.
func (arm) ToolNaming() toolschema.Naming {
	return toolschema.Naming{
		Function: toolschema.Snake, Parameter: toolschema.Snake, Field: toolschema.Snake, Type: toolschema.Pascal,
		Reserved: strings.Fields("class deconstruct deconstruct_keys freeze hash initialize inspect members object_id to_h to_s with"),
		ReservedInModule: strings.Fields(`const_get constants define_method method_added method_missing method_removed name remove_method
			singleton_class singleton_methods Array Data Float Hash Integer Numeric String Tools ToolResult`),
	}
}

// shape is what gg_shell/tools.rb knows of a record or a function.
type shape struct {
	// Fields each have a name in Ruby, one in JSON, a type, and whether it is required.
	Fields [][4]any `json:"fields"`
	// Rest is the type of the properties that are not listed, if it takes any, and Extra their field.
	Rest  any    `json:"rest,omitempty"`
	Extra string `json:"extra,omitempty"`

	Wire        string `json:"wire"`
	Overlapping string `json:"overlapping,omitempty"`
	Open        bool   `json:"open,omitempty"`
	Result      any    `json:"result,omitempty"`
}

type toolPrinter struct {
	*toolschema.Printer
	records, functions map[string]shape
}

// PrintTools declares each tool for its reader, and ends with a table from which the guest gives them bodies.
func (arm) PrintTools(module *toolschema.Module) (string, error) {
	p := toolPrinter{toolschema.NewPrinter(module, toolschema.Spelling{Union: "%s"}), map[string]shape{}, map[string]shape{}}
	// Ruby takes a comment in the first two lines to name the file's encoding.
	p.Printf("require \"gg/tools\"\n\n")
	p.Comment("# ", p.Doc)
	if slices.ContainsFunc(p.Functions, func(f *toolschema.Function) bool { return f.Result == nil }) {
		p.Printf("%s", toolResult)
	}
	// An enum is spelled out wherever it is used.
	p.Walk(toolschema.Syntax{Enum: func(*toolschema.Named) {}, Record: p.record, Function: p.function})
	table, err := json.Marshal(map[string]any{"server": p.Server, "records": p.records, "functions": p.functions})
	p.Printf("\nTools.bind(self, <<'JSON')\n%s\nJSON\n", table)
	return p.Source(), err
}

func described(fields []*toolschema.Field) string {
	return toolschema.Describe("", fields, "  ", func(f *toolschema.Field) string { return f.ID + ":: " })
}

func (p toolPrinter) record(named *toolschema.Named) {
	doc := cmp.Or(named.Doc, "A record.")
	if p.Sent(named) {
		doc += " As an argument, it is a Hash with these keys."
	}
	p.Comment("# ", doc, described(named.Fields))
	p.Printf("%s = Data.define(\n", named.ID)
	for _, field := range named.Fields {
		t := field.Type
		if !field.Required && !field.Rest && t.Kind != toolschema.Nullable && t.Kind != toolschema.JSON {
			t = &toolschema.Type{Kind: toolschema.Nullable, Elem: t}
		}
		p.Printf("  :%s, #: %s\n", field.ID, rbs(t))
	}
	p.Printf(")\n")
	p.records[named.ID] = shapeOf(named.Fields)
}

func (p toolPrinter) function(tool *toolschema.Function) {
	parameters := toolschema.Join(tool.Parameters, ", ", func(f *toolschema.Field) string {
		switch {
		case f.Rest || tool.Open:
			return "**" + rbs(f.Type.Elem)
		case f.Required:
			return f.ID + ": " + rbs(f.Type)
		}
		return "?" + f.ID + ": " + rbs(f.Type)
	})
	s, result := shapeOf(tool.Parameters), "ToolResult"
	if s.Wire, s.Overlapping, s.Open = tool.Wire, p.Overlapping(tool), tool.Open; tool.Result != nil {
		s.Result, result = describe(tool.Result), rbs(tool.Result)
	}
	p.Comment("# ", cmp.Or(tool.Doc, "Calls the tool "+tool.Quoted()+"."), described(tool.Parameters))
	p.Printf("#: (%s) -> %s\ndef %s(**) = nil\n", parameters, result, tool.ID)
	p.functions[tool.ID] = s
}

func shapeOf(fields []*toolschema.Field) shape {
	s := shape{Fields: [][4]any{}}
	for _, field := range toolschema.Listed(fields) {
		s.Fields = append(s.Fields, [4]any{field.ID, field.Wire, describe(field.Type), field.Required})
	}
	if rest := toolschema.RestOf(fields); rest != nil {
		s.Rest, s.Extra = describe(rest.Type), rest.ID
	}
	return s
}

// describe returns a type as the guest reads it.
func describe(t *toolschema.Type) any {
	var parts []any
	switch t.Kind {
	case toolschema.List, toolschema.Map, toolschema.Nullable:
		return []any{t.Kind, describe(t.Elem)}
	case toolschema.Record:
		return []any{t.Kind, t.Named.ID}
	case toolschema.Enum:
		for _, member := range t.Named.Members {
			parts = append(parts, member.Wire)
		}
	case toolschema.Union:
		for _, option := range t.Options {
			parts = append(parts, describe(option))
		}
	default:
		return t.Kind
	}
	return []any{t.Kind, parts}
}

// rbs spells a type for its reader.
func rbs(t *toolschema.Type) string {
	switch t.Kind {
	case toolschema.List:
		return "Array[" + rbs(t.Elem) + "]"
	case toolschema.Map:
		return "Hash[String, " + rbs(t.Elem) + "]"
	case toolschema.Nullable:
		return rbs(t.Elem) + "?"
	case toolschema.Record:
		return t.Named.ID
	case toolschema.Enum:
		return "(" + toolschema.Join(t.Named.Members, " | ", symbol) + ")"
	case toolschema.Union:
		return "(" + toolschema.Join(t.Options, " | ", rbs) + ")"
	}
	return map[toolschema.Kind]string{
		toolschema.String: "String", toolschema.Integer: "Integer", toolschema.Number: "Numeric", toolschema.Boolean: "bool", toolschema.JSON: "untyped",
	}[t.Kind]
}

func symbol(member toolschema.Name) string {
	if plainSymbol.MatchString(member.Wire) {
		return ":" + member.Wire
	}
	return ":" + arm{}.Quote(member.Wire)
}
