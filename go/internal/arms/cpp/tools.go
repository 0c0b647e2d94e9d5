package cpp

import (
	"fmt"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/toolschema"
)

// lazy makes a function a template, so that it is compiled only in a program that calls it.
const lazy = "template <class = void> "

const toolsHeader = "gg/tools.hpp"

const toolsPrelude = `#include <` + toolsHeader + `>

/// Any JSON value.
///
/// Make one from nullptr, a bool, a number, a string, a vector or a map, with Json::parse(text), or with braces:
/// Json{ {"name", "x"}, {"sizes", {1, 2}} } is an object, and Json::array({...}) is always an array.
/// Read it with j["key"], j[0], j.get<T>(), j.value("key", fallback), j.contains("key") and j.size().
/// Ask j.is_null(), is_boolean(), is_number(), is_integer(), is_string(), is_array() or is_object().
/// Loop with ` + "`for (auto& item : j)`" + ` over an array, and ` + "`for (auto& [key, value] : j.items())`" + ` over an object.
/// Change it with j["key"] = value and j.push_back(item), and print it with j.dump(), j.dump(2) or <<.
using Json = gg::json;

/// What a tool without an output schema returns.
///
/// It has ` + "`std::string text`" + `, the text blocks joined; ` + "`std::vector<Json> content`" + `, all the blocks; and
/// ` + "`std::optional<Json> structured`" + `.
using Reply = gg::tools::reply;

`

// ToolNaming gives types a case of their own, so that no field or function hides one.
func (arm) ToolNaming() toolschema.Naming {
	return toolschema.Naming{
		Function: toolschema.Snake, Parameter: toolschema.Snake, Field: toolschema.Snake, Member: toolschema.Snake,
		Type:     toolschema.Pascal,
		Reserved: moduleStyle.Reserved,
		// The prelude's own names, the one that no module exports, and the macros that take arguments.
		ReservedInModule: strings.Fields(`Json Reply to_string main
			alloca assert offsetof strdupa va_arg va_copy va_end va_start`),
	}
}

var toolSpelling = toolschema.Spelling{
	String: "std::string", Integer: "std::int64_t", Number: "double", Boolean: "bool", JSON: "Json",
	List: "std::vector<%s>", Map: "std::map<std::string, %s>", Nullable: "std::optional<%s>",
	Union: "std::variant<%s>", Or: ", ", Box: "gg::tools::box<%s>", NullableBox: true,
}

// PrintTools writes a header over gg/tools.hpp: all the declarations, and then their definitions.
func (arm) PrintTools(module *toolschema.Module) (string, error) {
	p := toolPrinter{toolschema.NewPrinter(module, toolSpelling)}
	p.Comment("// ", p.Doc)
	p.Printf("%s", toolsPrelude)
	for _, named := range p.Types {
		if named.Recursive {
			p.Printf("struct %s;\n", named.ID)
		}
	}
	p.Walk(toolschema.Syntax{Enum: p.enum, Record: p.record, Function: p.function})
	// The rest is no export. Under this name it counts as the SDK's, so a failure has the program's own line.
	p.Printf("\n#ifndef GG_READING_EXPORTS\n#line 1 \"gg/generated.hpp\"\n")
	p.Walk(toolschema.Syntax{Enum: p.toString, Record: p.conversions, Function: p.call})
	p.Printf("#endif\n")
	return p.Source(), nil
}

func holdsTools(module language.Module) bool {
	return strings.Contains(module.Source, "#include <"+toolsHeader+">")
}

// quote writes an expression that converts to the text's std::string_view.
func quote(text string) string {
	literal := toolschema.Quote(text)
	if strings.Contains(text, "\x00") {
		return fmt.Sprintf("std::string_view(%s, %d)", literal, len(text))
	}
	return literal
}

type toolPrinter struct{ *toolschema.Printer }

func (p toolPrinter) enum(named *toolschema.Named) {
	p.Comment("/// ", named.Doc)
	p.Printf("enum class %s { %s };\n", named.ID, toolschema.Join(named.Members, ", ", func(m toolschema.Name) string { return m.ID }))
	p.Printf("\n/// Spells an enum's value as its server does.\nstd::string_view to_string(%s value);\n", named.ID)
}

func (p toolPrinter) record(named *toolschema.Named) {
	p.Comment("/// ", named.Doc)
	p.Printf("struct %s {\n", named.ID)
	for _, field := range named.Fields {
		p.Comment("  /// ", field.Doc)
		switch t := field.Type; {
		case field.Required && isScalar(t):
			p.Printf("  %s %s{};\n", p.Type(t), field.ID)
		case field.Required, field.Rest, t.Kind == toolschema.Nullable && t.Elem.Recursive:
			p.Printf("  %s %s;\n", p.Type(t), field.ID)
		case t.Kind == toolschema.Nullable:
			p.Printf("  gg::tools::nullable<%s> %s;\n", p.Type(t.Elem), field.ID)
		default:
			p.Printf("  %s %s;\n", p.OrNull(t), field.ID)
		}
	}
	p.Printf("};\n")
}

func isScalar(t *toolschema.Type) bool {
	return t.Kind == toolschema.Integer || t.Kind == toolschema.Number || t.Kind == toolschema.Boolean || t.Kind == toolschema.Enum
}

func (p toolPrinter) function(f *toolschema.Function) {
	if len(f.Optional()) > 0 {
		doc := "The optional arguments of " + f.ID + ". Those that are left out are not sent."
		p.record(&toolschema.Named{ID: f.Arguments, Doc: doc, Fields: f.Optional()})
		p.Printf("\n")
	}
	p.Comment("/// ", f.Doc, toolschema.Describe("", f.Required(), "", func(f *toolschema.Field) string { return f.ID + ": " }))
	p.Printf("%s%s %s(%s);\n", lazy, p.result(f), f.ID, p.parameters(f, " = {}"))
}

// parameters lists a function's. The suffix follows the one that holds the optional arguments.
func (p toolPrinter) parameters(f *toolschema.Function, suffix string) string {
	var parameters []string
	for _, parameter := range f.Required() {
		text := p.Type(parameter.Type)
		if parameter.Type.Kind == toolschema.String {
			text = "std::string_view"
		} else if !isScalar(parameter.Type) {
			text = "const " + text + "&"
		}
		parameters = append(parameters, text+" "+parameter.ID)
	}
	if len(f.Optional()) > 0 {
		parameters = append(parameters, "const "+f.Arguments+"& "+f.Options()+suffix)
	}
	return strings.Join(parameters, ", ")
}

func (p toolPrinter) result(f *toolschema.Function) string {
	if f.Result == nil {
		return "Reply"
	}
	return p.Type(f.Result)
}

func (p toolPrinter) toString(named *toolschema.Named) {
	p.Printf("std::string_view to_string(%s value) {\n  static constexpr std::string_view names[] = { %s, };\n",
		named.ID, toolschema.Join(named.Members, ", ", func(m toolschema.Name) string { return quote(m.Wire) }))
	p.Printf("  return static_cast<unsigned>(value) < %d ? names[static_cast<unsigned>(value)] : std::string_view();\n}\n", len(named.Members))
}

func (p toolPrinter) conversions(named *toolschema.Named) {
	p.Printf("%svoid _encode(gg::tools::encoder& out, const %s& value) {\n  out.open('{');\n", lazy, named.ID)
	p.encode("out", "value.", named.Fields)
	p.Printf("  out.close('}');\n}\n\n")
	p.Printf("%sbool _decode(gg::tools::decoder& in, const Json& object, %s& value) {\n  gg::tools::fields fields(in, object);\n", lazy, named.ID)
	listed := toolschema.Listed(named.Fields)
	for _, field := range listed {
		p.Printf("  fields.read(%s, value.%s, %t);\n", quote(field.Wire), field.ID, field.Required)
	}
	if rest := toolschema.RestOf(named.Fields); rest != nil {
		unlisted := toolschema.Join(listed, " && ", func(f *toolschema.Field) string { return "key != " + quote(f.Wire) })
		p.Printf("  if (object.is_object()) for (const auto& [key, member] : object.items()) {\n")
		p.Printf("    if (%s) fields.read(key, value.%s[key], true);\n  }\n", unlisted, rest.ID)
	}
	p.Printf("  return fields.done();\n}\n")
}

// encode gives fields to an encoder. The owner goes before each one's name.
func (p toolPrinter) encode(encoder, owner string, fields []*toolschema.Field) {
	for _, field := range fields {
		switch {
		case field.Rest:
			p.Printf("  for (const auto& [_key, _value] : %s%s) %s.required(_key, _value);\n", owner, field.ID, encoder)
		case field.Required:
			p.Printf("  %s.required(%s, %s%s);\n", encoder, quote(field.Wire), owner, field.ID)
		default:
			p.Printf("  %s.optional(%s, %s%s);\n", encoder, quote(field.Wire), owner, field.ID)
		}
	}
}

// call defines a function, and the form of it that overlaps. Every tool has that form, and the prompt says so once.
func (p toolPrinter) call(f *toolschema.Function) {
	required, result := f.Required(), ""
	if f.Open {
		required = []*toolschema.Field{{Name: required[0].Name, Rest: true}}
	}
	if f.Result != nil {
		result = "<" + p.Type(f.Result) + ">"
	}
	define := func(result, name, suffix, value string) {
		p.Printf("%s%s %s(%s) {\n  gg::tools::call _call(%s, %s);\n", lazy, result, name, p.parameters(f, suffix), quote(p.Server), quote(f.Wire))
		p.encode("_call.arguments()", "", required)
		p.encode("_call.arguments()", f.Options()+".", f.Optional())
		p.Printf("  return %s;\n}\n", value)
	}
	define(p.result(f), f.ID, "", "_call.send"+result+"()")
	define("gg::tools::pending<"+p.result(f)+">", p.Overlapping(f), " = {}", "{"+quote(f.Wire)+", _call.begin()}")
}
