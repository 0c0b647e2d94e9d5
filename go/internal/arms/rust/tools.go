package rust

import (
	"fmt"
	"strings"

	"example.com/gg/internal/language/toolschema"
)

const toolsPrelude = `
use std::collections::BTreeMap;

/// What a tool answered.
#[derive(Clone, Debug, PartialEq)]
pub struct ToolResult {
    /// Its text blocks, joined.
    pub text: String,
    /// All its content blocks.
    pub content: Vec<serde_json::Value>,
    /// Its structured value, if it gave one.
    pub structured: Option<serde_json::Value>,
}
gg_tools::record!(ToolResult { text: "text", content: "content", } { structured: "structured", });
`

func (arm) ToolNaming() toolschema.Naming {
	return toolschema.Naming{
		Function: toolschema.Snake, Parameter: toolschema.Snake, Field: toolschema.Snake,
		Type: toolschema.Pascal, Member: toolschema.Pascal,
		Reserved:         strings.Fields(reservedWords + " Self"),
		ReservedInModule: strings.Fields("BTreeMap Box Err None Ok Option Result Some String ToolResult Vec"),
	}
}

var toolSpelling = toolschema.Spelling{
	String: "String", Integer: "i64", Number: "f64", Boolean: "bool", JSON: "serde_json::Value",
	List: "Vec<%s>", Map: "BTreeMap<String, %s>", Nullable: "Option<%s>", Box: "Box<%s>",
	// An object of anything stays a Value, which json! writes.
	Object: "serde_json::Value",
}

// PrintTools writes a crate over gg_tools. Its functions are inline, so only those that a program calls are compiled
// to machine code.
func (arm) PrintTools(module *toolschema.Module) (string, error) {
	p := toolPrinter{toolschema.NewPrinter(module, toolSpelling)}
	p.Comment("//! ", p.Doc)
	p.Printf("%s", toolsPrelude)
	p.Walk(toolschema.Syntax{Enum: p.enum, Record: p.record, Union: p.union, Function: p.function})
	return p.Source(), nil
}

type toolPrinter struct{ *toolschema.Printer }

func quote(text string) string { return arm{}.Quote(text) }

func (p toolPrinter) enum(named *toolschema.Named) {
	var keys string
	p.Comment("/// ", named.Doc)
	p.Printf("#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]\npub enum %s {\n", named.ID)
	for _, member := range named.Members {
		p.Printf("    /// %s\n    %s,\n", quote(member.Wire), member.ID)
		keys += member.ID + ": " + quote(member.Wire) + ", "
	}
	p.Printf("}\ngg_tools::strings!(%s { %s});\n", named.ID, keys)
}

func (p toolPrinter) record(named *toolschema.Named) {
	var required, optional, values, defaults string
	var parameters []string
	if !named.Fields[0].Required {
		defaults = ", Default"
	}
	p.Comment("/// ", named.Doc)
	p.Printf("#[derive(Clone, Debug%s, PartialEq)]\npub struct %s {\n", defaults, named.ID)
	for _, field := range toolschema.Listed(named.Fields) {
		spelled, key := p.Type(field.Given(p.Sent(named))), field.ID+": "+quote(field.Wire)+", "
		if field.Required {
			required, values, parameters = required+key, values+field.ID+", ", append(parameters, field.ID+": "+spelled)
		} else {
			optional, values, spelled = optional+key, values+field.ID+": None, ", "Option<"+spelled+">"
		}
		p.Printf("%s", fieldText(field, spelled))
	}
	var rest string
	if field := toolschema.RestOf(named.Fields); field != nil {
		p.Printf("%s", fieldText(field, "BTreeMap<String, serde_json::Value>"))
		rest, values = " "+field.ID, values+field.ID+": BTreeMap::new(), "
	}
	p.Printf("}\ngg_tools::record!(%s { %s} { %s}%s);\n", named.ID, required, optional, rest)
	// Default would let a required field be forgotten.
	if p.Sent(named) && required != "" && optional+rest != "" {
		p.Printf("impl %s {\n    /// Leaves out the optional fields.\n    #[inline]\n", named.ID)
		p.Printf("    pub fn new(%s) -> Self {\n        Self { %s}\n    }\n}\n", strings.Join(parameters, ", "), values)
	}
}

func fieldText(field *toolschema.Field, spelled string) string {
	return toolschema.Comment("    /// ", field.Doc) + "    pub " + field.ID + ": " + spelled + ",\n"
}

func (p toolPrinter) union(union *toolschema.NamedUnion) {
	var variants string
	p.Printf("/// One of these.\n#[derive(Clone, Debug, PartialEq)]\npub enum %s {\n", union.ID)
	for _, option := range union.Options {
		p.Printf("    %s(%s),\n", option.ID, p.Type(option.Type))
		variants += option.ID + ": " + p.Type(option.Type) + ", "
	}
	p.Printf("}\ngg_tools::one_of!(%s { %s});\n", union.ID, variants)
}

// function takes its optional arguments as the SDK's do: one as an Option, and several as a struct.
// A tool that invites further arguments has a second function, which takes those too.
func (p toolPrinter) function(f *toolschema.Function) {
	listed := *f
	listed.Parameters = toolschema.Listed(f.Parameters)
	p.call(&listed, nil)
	if rest := toolschema.RestOf(f.Parameters); rest != nil {
		listed.ID = p.Claim(strings.TrimSuffix(f.ID, "_") + "_with")
		listed.Doc = fmt.Sprintf("Is `%s`, with further arguments in the JSON object `%s`.", f.ID, rest.ID)
		p.Printf("\n")
		p.call(&listed, rest)
	}
}

func (p toolPrinter) call(f *toolschema.Function, rest *toolschema.Field) {
	direct, grouped := f.Parameters, []*toolschema.Field(nil)
	if len(f.Optional()) > 1 {
		direct, grouped = f.Required(), f.Optional()
	}
	var parameters, fields []string
	for _, parameter := range direct {
		spelled, value := p.borrowed(parameter.Given(true), "&"), "Some"
		if !parameter.Required {
			spelled, value = "Option<"+spelled+">", "gg_tools::given"
		}
		parameters = append(parameters, parameter.ID+": "+spelled)
		fields = append(fields, fmt.Sprintf("(%s, %s(&%s))", quote(parameter.Wire), value, parameter.ID))
	}
	if grouped != nil {
		if rest == nil {
			p.options(f)
		}
		parameters = append(parameters, f.Options()+": "+f.Arguments)
		for _, field := range grouped {
			fields = append(fields, fmt.Sprintf("(%s, gg_tools::given(&%s.%s))", quote(field.Wire), f.Options(), field.ID))
		}
	}
	arguments := "gg_tools::Fields(&[" + strings.Join(fields, ", ") + "])"
	if f.Open {
		arguments = direct[0].ID
	}
	if rest != nil {
		parameters, arguments = append(parameters, rest.ID+": &serde_json::Value"), "gg_tools::Extended("+arguments+", "+rest.ID+")"
	}
	result, read := "ToolResult", "whole"
	if f.Result != nil {
		result, read = p.Type(f.Result), "structured"
	}
	p.Comment("/// ", f.Doc, toolschema.Describe("# Arguments\n", direct, "  ", func(f *toolschema.Field) string { return "* `" + f.ID + "` - " }))
	p.Printf("#[inline]\n#[track_caller]\n")
	p.Printf("pub fn %s(%s) -> Result<%s, gg::ApiError> {\n", f.ID, strings.Join(parameters, ", "), result)
	p.Printf("    gg_tools::call(%s, %s, &%s)?.%s()\n}\n", quote(p.Server), quote(f.Wire), arguments, read)
	// Every tool has this form, and the prompt says so once.
	p.Printf("#[doc(hidden)]\n#[inline]\n#[track_caller]\n")
	p.Printf("pub fn %s(%s) -> Result<gg_tools::Pending<%s>, gg::ApiError> {\n", p.Overlapping(f), strings.Join(parameters, ", "), result)
	p.Printf("    gg_tools::begin(%s, %s, &%s, %t)\n}\n", quote(p.Server), quote(f.Wire), arguments, f.Result != nil)
}

func (p toolPrinter) options(f *toolschema.Function) {
	var body, lifetime string
	for _, field := range f.Optional() {
		spelled := p.borrowed(field.Given(true), "&'a ")
		if strings.Contains(spelled, "&") {
			lifetime = "<'a>"
		}
		body += fieldText(field, "Option<"+spelled+">")
	}
	p.Printf("/// The optional arguments of `%s`. One that is `None` is not sent.\n", f.ID)
	p.Printf("#[derive(Clone, Copy, Debug, Default)]\npub struct %s%s {\n%s}\n\n", f.Arguments, lifetime, body)
}

// borrowed spells the type of an argument, with ref before each reference.
func (p toolPrinter) borrowed(t *toolschema.Type, ref string) string {
	switch t.Kind {
	case toolschema.Integer, toolschema.Number, toolschema.Boolean, toolschema.Enum:
		return p.Type(t)
	case toolschema.String:
		return ref + "str"
	case toolschema.Nullable:
		return "Option<" + p.borrowed(t.Elem, ref) + ">"
	case toolschema.List:
		if t.Elem.Kind == toolschema.String {
			return ref + "[" + ref + "str]"
		}
		return ref + "[" + p.Type(t.Elem) + "]"
	}
	return ref + p.Type(t)
}
