package rust

import (
	"fmt"
	"strings"

	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/language/toolschema/nominal"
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
		Unions:           true,
		NoBlockComments:  true,
	}
}

// PrintTools writes a crate over gg_tools. Its functions are inline, so only those that a program calls are compiled
// to machine code.
func (arm) PrintTools(module *toolschema.Module) (string, error) {
	p := &toolPrinter{nominal.Of(module)}
	head := toolschema.Comment("//! ", p.Doc) + toolsPrelude
	return p.Print(head, nominal.Syntax{Doc: "/// ", Enum: p.enum, Record: p.record, Union: p.union, Function: p.function}), nil
}

type toolPrinter struct{ *nominal.Module }

func quote(text string) string { return arm{}.Quote(text) }

func (p *toolPrinter) enum(named *toolschema.Named) {
	var keys string
	p.Printf("#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]\npub enum %s {\n", named.ID)
	for _, member := range named.Members {
		p.Printf("    /// %s\n    %s,\n", quote(member.Wire), member.ID)
		keys += member.ID + ": " + quote(member.Wire) + ", "
	}
	p.Printf("}\ngg_tools::strings!(%s { %s});\n", named.ID, keys)
}

func (p *toolPrinter) record(named *toolschema.Named) {
	var required, optional, values, defaults string
	var parameters []string
	if !named.Fields[0].Required {
		defaults = ", Default"
	}
	p.Printf("#[derive(Clone, Debug%s, PartialEq)]\npub struct %s {\n", defaults, named.ID)
	for _, field := range toolschema.Listed(named.Fields) {
		spelled, key := p.owned(nominal.Given(field, p.Sent(named)), true), field.ID+": "+quote(field.Wire)+", "
		if field.Required {
			required, values, parameters = required+key, values+field.ID+", ", append(parameters, field.ID+": "+spelled)
		} else {
			optional, values, spelled = optional+key, values+field.ID+": None, ", "Option<"+spelled+">"
		}
		p.Printf("%s    pub %s: %s,\n", toolschema.Comment("    /// ", field.Doc), field.ID, spelled)
	}
	var rest string
	if field := toolschema.RestOf(named.Fields); field != nil {
		p.Printf("%s    pub %s: BTreeMap<String, serde_json::Value>,\n", toolschema.Comment("    /// ", field.Doc), field.ID)
		rest, values = " "+field.ID, values+field.ID+": BTreeMap::new(), "
	}
	p.Printf("}\ngg_tools::record!(%s { %s} { %s}%s);\n", named.ID, required, optional, rest)
	// Default would let a required field be forgotten.
	if p.Sent(named) && required != "" && optional+rest != "" {
		p.Printf("impl %s {\n    /// Leaves out the optional fields.\n    #[inline]\n", named.ID)
		p.Printf("    pub fn new(%s) -> Self {\n        Self { %s}\n    }\n}\n", strings.Join(parameters, ", "), values)
	}
}

func (p *toolPrinter) union(union *nominal.Union) {
	var variants string
	p.Printf("\n/// One of these.\n#[derive(Clone, Debug, PartialEq)]\npub enum %s {\n", union.ID)
	for _, option := range union.Options {
		p.Printf("    %s(%s),\n", option.ID, p.owned(option.Type, true))
		variants += option.ID + ": " + p.owned(option.Type, true) + ", "
	}
	p.Printf("}\ngg_tools::one_of!(%s { %s});\n", union.ID, variants)
}

// function takes its optional arguments as the SDK's do: one as an Option, and several as a struct.
// A tool that invites further arguments has a second function, which takes those too.
func (p *toolPrinter) function(f *toolschema.Function) {
	listed := *f
	listed.Parameters = toolschema.Listed(f.Parameters)
	p.call(&listed, nil)
	if rest := toolschema.RestOf(f.Parameters); rest != nil {
		listed.ID = p.Claim(strings.TrimSuffix(f.ID, "_") + "_with")
		listed.Doc = fmt.Sprintf("Is `%s`, with further arguments in the JSON object `%s`.", f.ID, rest.ID)
		p.call(&listed, rest)
	}
}

func (p *toolPrinter) call(f *toolschema.Function, rest *toolschema.Field) {
	direct, grouped := f.Parameters, []*toolschema.Field(nil)
	if len(f.Optional()) > 1 {
		direct, grouped = f.Required(), f.Optional()
	}
	var parameters, fields []string
	var described string
	options := "options"
	for _, parameter := range direct {
		spelled, value := p.borrowed(nominal.Given(parameter, true), "&"), "Some"
		if !parameter.Required {
			spelled, value = "Option<"+spelled+">", "gg_tools::given"
		}
		parameters = append(parameters, parameter.ID+": "+spelled)
		fields = append(fields, fmt.Sprintf("(%s, %s(&%s))", quote(parameter.Wire), value, parameter.ID))
		if parameter.Doc != "" {
			described += "\n* `" + parameter.ID + "` - " + strings.ReplaceAll(parameter.Doc, "\n", "\n  ")
		}
		if parameter.ID == options {
			options = "_options"
		}
	}
	if grouped != nil {
		if rest == nil {
			p.options(f)
		}
		parameters = append(parameters, options+": "+f.Arguments)
		for _, field := range grouped {
			fields = append(fields, fmt.Sprintf("(%s, gg_tools::given(&%s.%s))", quote(field.Wire), options, field.ID))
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
		result, read = p.owned(f.Result, false), "structured"
	}
	if described != "" {
		described = "\n\n# Arguments\n" + described
	}
	p.Printf("\n%s#[inline]\n#[track_caller]\n", toolschema.Comment("/// ", strings.TrimSpace(f.Doc+described)))
	p.Printf("pub fn %s(%s) -> Result<%s, gg::ApiError> {\n", f.ID, strings.Join(parameters, ", "), result)
	p.Printf("    gg_tools::call(%s, %s, &%s)?.%s()\n}\n", quote(p.Server), quote(f.Wire), arguments, read)
}

func (p *toolPrinter) options(f *toolschema.Function) {
	var body, lifetime string
	for _, field := range f.Optional() {
		spelled := p.borrowed(nominal.Given(field, true), "&'a ")
		if strings.Contains(spelled, "&") {
			lifetime = "<'a>"
		}
		body += fmt.Sprintf("%s    pub %s: Option<%s>,\n", toolschema.Comment("    /// ", field.Doc), field.ID, spelled)
	}
	p.Printf("\n/// The optional arguments of `%s`. One that is `None` is not sent.\n", f.ID)
	p.Printf("#[derive(Clone, Copy, Debug, Default)]\npub struct %s%s {\n%s}\n", f.Arguments, lifetime, body)
}

// owned spells the type of a field or a result. inline says that the value lies within a record, not on the heap.
func (p *toolPrinter) owned(t *toolschema.Type, inline bool) string {
	switch t.Kind {
	case toolschema.String:
		return "String"
	case toolschema.Integer:
		return "i64"
	case toolschema.Number:
		return "f64"
	case toolschema.Boolean:
		return "bool"
	case toolschema.List:
		return "Vec<" + p.owned(t.Elem, false) + ">"
	case toolschema.Map:
		// An object of anything stays a Value, which json! writes.
		if t.Elem.Kind != toolschema.JSON {
			return "BTreeMap<String, " + p.owned(t.Elem, false) + ">"
		}
	case toolschema.Nullable:
		return "Option<" + p.owned(t.Elem, inline) + ">"
	case toolschema.Union:
		return p.Union(t).ID
	case toolschema.Record, toolschema.Enum:
		if t.Recursive && inline {
			return "Box<" + t.Named.ID + ">"
		}
		return t.Named.ID
	}
	return "serde_json::Value"
}

// borrowed spells the type of an argument, with ref before each reference.
func (p *toolPrinter) borrowed(t *toolschema.Type, ref string) string {
	switch t.Kind {
	case toolschema.Integer, toolschema.Number, toolschema.Boolean, toolschema.Enum:
		return p.owned(t, false)
	case toolschema.String:
		return ref + "str"
	case toolschema.Nullable:
		return "Option<" + p.borrowed(t.Elem, ref) + ">"
	case toolschema.List:
		if t.Elem.Kind == toolschema.String {
			return ref + "[" + ref + "str]"
		}
		return ref + "[" + p.owned(t.Elem, false) + "]"
	}
	return ref + p.owned(t, false)
}
