package toolschema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language/toolschema"
)

var (
	snake = toolschema.Naming{Type: toolschema.Pascal, Reserved: []string{"class", "Node"}}
	flat  = toolschema.Naming{
		Function: toolschema.Pascal, Parameter: toolschema.Camel, Field: toolschema.Pascal, Type: toolschema.Pascal, Member: toolschema.Pascal,
		Reserved: []string{"a", "A2", "Tool"}, ReservedInModule: []string{"B"}, FlatMembers: true,
	}
)

func tool(name, input, output string) toolschema.Tool {
	return toolschema.Tool{Name: name, InputSchema: []byte(input), OutputSchema: []byte(output)}
}

// build also checks all that a printer relies on.
func build(t require.TestingT, naming toolschema.Naming, tools ...toolschema.Tool) *toolschema.Module {
	module := toolschema.Build("server", "", tools, naming)
	requireSound(t, module, naming)
	return module
}

func showType(t *toolschema.Type) string {
	var parts []string
	for _, option := range t.Options {
		parts = append(parts, showType(option))
	}
	switch {
	case t.Recursive:
		return "^" + t.Named.ID
	case t.Named != nil:
		return t.Named.ID
	case t.Elem != nil:
		return fmt.Sprintf("%s<%s>", t.Kind, showType(t.Elem))
	case parts != nil:
		return strings.Join(parts, "|")
	}
	return string(t.Kind)
}

func showFields(fields []*toolschema.Field) string {
	var parts []string
	for _, field := range fields {
		parts = append(parts, field.ID+map[bool]string{true: ": ", false: "?: "}[field.Required]+showType(field.Type))
	}
	return strings.Join(parts, ", ")
}

func show(module *toolschema.Module) string {
	var parts []string
	for _, named := range module.Types {
		var members []string
		for _, member := range named.Members {
			members = append(members, member.ID)
		}
		parts = append(parts, fmt.Sprintf("%s{%s%s}", named.ID, showFields(named.Fields), strings.Join(members, " ")))
	}
	for _, function := range module.Functions {
		text := fmt.Sprintf("%s(%s)", function.ID, showFields(function.Parameters))
		if function.Result != nil {
			text += " " + showType(function.Result)
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "; ")
}

// properties holds the schema of a parameter p, the module that it gives, and any warning.
var properties = [][3]string{
	{`{"type":"string","format":"uri"}`, "f(p?: string)"},
	{`true`, "f(p?: json)"},
	{`false`, "f()"},
	{`{}`, "f(p?: json)"},
	{`{"type":"null"}`, "f(p?: json)"},
	{`{"type":["integer","null"]}`, "f(p?: nullable<integer>)"},
	{`{"type":"string","nullable":true}`, "f(p?: nullable<string>)"},
	{`{"type":["integer","number"]}`, "f(p?: number)"},
	{`{"anyOf":[{"type":"string"},{"oneOf":[{"type":"null"},{"type":"boolean"},{"type":"string"}]}]}`, "f(p?: nullable<string|boolean>)"},
	{`{"anyOf":[{"type":"string"},{}]}`, "f(p?: json)"},
	{`{"type":"string","anyOf":[{"format":"date"},{"format":"time"}]}`, "f(p?: string)"},
	{`{"enum":["a-b","a_b","1","",null]}`, "FP{a_b_2 a_b value_1 value}; f(p?: nullable<FP>)"},
	{`{"enum":[1,2]}`, "f(p?: integer)"},
	{`{"oneOf":[{"const":"a"},{"const":"b"}]}`, "FP{a b}; f(p?: FP)"},
	{`{"anyOf":[{"const":"a"},{"type":"string"}]}`, "f(p?: string)"},
	{`{"type":"array"}`, "f(p?: list<json>)"},
	{`{"prefixItems":[{"type":"string"},{"type":"integer"}],"items":false}`, "f(p?: list<string|integer>)"},
	{`{"type":"object"}`, "f(p?: map<json>)"},
	{`{"additionalProperties":{"type":"number"}}`, "f(p?: map<number>)"},
	{`{"items":{"properties":{"z":{},"y":{},"x":{}},"required":["x","y"]}}`, "FPItem{x: json, y: json, z?: json}; f(p?: list<FPItem>)"},
	{`{"allOf":[{"type":"string"},{"minLength":1}]}`, "f(p?: string)"},
	{`{"allOf":[{"$ref":"#/$defs/Node"}]}`, "Node_{next?: ^Node_}; f(p?: Node_)"},
	{`{"allOf":[{"$ref":"#/$defs/Node"},{"properties":{"n":{"type":"integer"}},"required":["n"]}]}`, "Node_{next?: ^Node_}; FP{n: integer, next?: Node_}; f(p?: FP)"},
	{`{"allOf":[{"$ref":"#/$defs/a~1b%20c/anyOf/0"}]}`, "f(p?: json)"},
	{`{"$ref":"#"}`, "FP{p?: ^FP}; f(p?: FP)"},
	{`{"$ref":"#/$defs/a~1b%20c/anyOf/1"}`, "f(p?: boolean)"},
	{`{"$ref":"#here"}`, "f(p?: boolean)"},
	{`{"$ref":"#/$defs/Gone"}`, "f(p?: json)", `tool "f": "arguments.p" refers to "#/$defs/Gone", which is not in the schema`},
	{`{"$ref":"other.json"}`, "f(p?: json)", "not in the schema"},
	{`{"items":{"$ref":"#/properties/p"}}`, "f(p?: list<json>)", "holds itself"},
	{`{"type":"str"}`, "f(p?: json)", `unknown type "str"`},
	{`7`, "f(p?: json)", "no usable schema"},
	{`{"properties":[]}`, "f(p?: json)", "cannot be read"},
	{`{"properties":{"a":{}},"additionalProperties":true}`, "FP{a?: json, extra?: map<json>}; f(p?: FP)"},
	{`{"properties":{"a":{}},"additionalProperties":false}`, "FP{a?: json}; f(p?: FP)"},
	{`{"properties":{"extra":{}},"patternProperties":{"^x":{}}}`, "FP{extra?: json, extra_2?: map<json>}; f(p?: FP)"},
	{`{"properties":{"a":{}},"unevaluatedProperties":{"type":"string"}}`, "FP{a?: json, extra?: map<json>}; f(p?: FP)"},
}

func withProperty(schema string) string {
	return `{"type":"object","properties":{"p":` + schema + `},"$defs":{
		"Node":{"properties":{"next":{"$ref":"#/$defs/Node"}}},
		"a/b c":{"anyOf":[{},{"$anchor":"here","type":"boolean"}]}}}`
}

func TestEachSchemaHasItsType(t *testing.T) {
	for _, c := range properties {
		module := build(t, snake, tool("f", withProperty(c[0]), ""))
		assert.Equal(t, c[1], show(module), c[0])
		if c[2] == "" {
			assert.Empty(t, module.Warnings, c[0])
		} else if assert.Len(t, module.Warnings, 1, c[0]) {
			assert.Contains(t, module.Warnings[0], c[2])
		}
	}
}

func TestArguments(t *testing.T) {
	const open = "f(values: map<json>)"
	for schema, want := range map[string]string{
		``:                                 "f()",
		`null`:                             "f()",
		"\ufeff{\r\n\"required\":[\"a\"]}": "f(a: json)",
		`{"additionalProperties":true}`:    open,
		`{"type":"string"}`:                open,
		`{"$ref":"#"}`:                     open,
		`{`:                                open,
		`{"$ref":"#/definitions/A","definitions":{"A":{"properties":{"b":{},"a":{}}}}}`: "f(b?: json, a?: json)",
		`{"oneOf":[{"properties":{"k":{"const":"x"},"a":{}},"required":["k","a"]},
		           {"properties":{"k":{"const":"y"}},"required":["k"]}]}`: "FK{x y}; f(k: FK, a?: json)",
	} {
		assert.Equal(t, want, show(build(t, snake, tool("f", schema, ""))), schema)
	}
}

func TestOneBadToolLosesNoOther(t *testing.T) {
	module := build(t, snake, tool("a", "[", "]"), tool("b", `{"required":["x"]}`, `{"type":"integer"}`), tool("b", "", ""))
	assert.Equal(t, "a(values: map<json>) json; b(x: json) integer", show(module))
	assert.Len(t, module.Warnings, 3)
}

func TestToolsShareADefinitionOnlyIfItIsTheSame(t *testing.T) {
	schema := func(leaf string) string {
		return `{"properties":{"p":{"$ref":"#/$defs/T"}},"$defs":{"T":{"properties":{"t":{"$ref":"#/$defs/T"},"u":{"$ref":"#/$defs/U"}}},
			"U":{"properties":{"v":{"type":"` + leaf + `"}}}}}`
	}
	module := build(t, snake, tool("a", schema("string"), ""), tool("b", schema("string"), ""), tool("c", schema("number"), ""))
	assert.Equal(t, "U{v?: string}; T{t?: ^T, u?: U}; U2{v?: number}; T2{t?: ^T2, u?: U2}; a(p?: T); b(p?: T); c(p?: T2)", show(module))
}

func TestAFieldsDocEndsWithItsDefault(t *testing.T) {
	module := build(t, flat, tool("f", withProperty(`{"description":"Who.","default":["é"]}`), ""))
	assert.Equal(t, "Who.\nDefault: [\"é\"].", module.Functions[0].Parameters[0].Doc)
}

func TestSchemasThatExpandWithoutEndAreCutShort(t *testing.T) {
	for name, link := range map[string]string{
		"lists":   `{"anyOf":[{"items":NEXT},{"additionalProperties":NEXT},{"items":{"items":NEXT}}]}`,
		"allOf":   `{"allOf":[NEXT,NEXT]}`,
		"records": `{"properties":{"a":NEXT}}`,
	} {
		var definitions []string
		for i := range 600 {
			definitions = append(definitions, fmt.Sprintf(`"d%d":%s`, i, strings.ReplaceAll(link, "NEXT", fmt.Sprintf(`{"$ref":"#/$defs/d%d"}`, i+1))))
		}
		module := build(t, snake, tool("f", `{"properties":{"p":{"$ref":"#/$defs/d0"}},"$defs":{`+strings.Join(definitions, ",")+`}}`, ""))
		assert.NotEmpty(t, module.Warnings, name)
		assert.LessOrEqual(t, len(module.Warnings), 11, name)
		assert.LessOrEqual(t, len(module.Types), 500, name)
	}
}

func TestSpelling(t *testing.T) {
	for name, want := range map[string]string{
		"get-sum": "get_sum", "files.read": "files_read", "parseHTTPHeader": "parse_http_header", "listURLs": "list_urls",
		"3d": "tool_3d", "": "tool", "__": "tool", "größe": "grosse", "café": "cafe", "天気": "u5929_u6c17", "sha256Sum": "sha256_sum",
	} {
		assert.Equal(t, want, toolschema.Snake.Spell(name, "tool"))
	}
	assert.Equal(t, "getSum", toolschema.Camel.Spell("GET_SUM", "tool"))
}

func TestAnExactSpellingKeepsItsName(t *testing.T) {
	module := build(t, snake, tool("getSum", "", ""), tool("get-sum", "", ""), tool("get_sum", "", ""), tool("get_sum_2", "", ""), tool("class", "", ""))
	assert.Equal(t, "get_sum_4(); get_sum_3(); get_sum(); get_sum_2(); class_()", show(module))
}

func TestDescriptionsAreKeptReadable(t *testing.T) {
	const text = " Finds **/*.go\r\nin C:\\\n\n\"\"\"\x00 "
	assert.Equal(t, "// Finds **/*.go\n// in C:\\.\n//\n// \"\" \"\n", toolschema.Comment("// ", toolschema.Build("", text, nil, flat).Doc))
}
