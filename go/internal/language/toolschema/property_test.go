package toolschema_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/gg/internal/language/toolschema"
)

var (
	identifier = regexp.MustCompile(`^[A-Za-z](_?[A-Za-z0-9])*_?$`)
	unsafeDoc  = regexp.MustCompile(`(?m)[\x00-\x09\x0b-\x1f\x{2028}\x{2029}\x{202e}]|"""|(\\|\?\?/) *$`)
)

// requireSound checks each promise that model.go makes to a printer.
func requireSound(t require.TestingT, module *toolschema.Module, naming toolschema.Naming) {
	scope := func(reserved ...string) func(string) {
		taken := slices.Concat(naming.Reserved, reserved)
		return func(id string) {
			require.True(t, identifier.MatchString(id) && !slices.Contains(taken, id), "%q is invalid or taken", id)
			taken = append(taken, id)
		}
	}
	doc := func(text string) {
		require.True(t, utf8.ValidString(text) && !unsafeDoc.MatchString(text), "%q", text)
	}
	declared := map[*toolschema.Named]bool{}
	var use func(*toolschema.Type, ...toolschema.Kind)
	use = func(u *toolschema.Type, barred ...toolschema.Kind) {
		require.False(t, slices.Contains(barred, u.Kind), u.Kind)
		switch u.Kind {
		case toolschema.Record, toolschema.Enum:
			require.Equal(t, u.Kind, u.Named.Kind)
			require.Equal(t, !declared[u.Named], u.Recursive)
			require.True(t, !u.Recursive || u.Named.Recursive && slices.Contains(module.Types, u.Named))
		case toolschema.List, toolschema.Map:
			use(u.Elem)
		case toolschema.Nullable:
			use(u.Elem, toolschema.Nullable, toolschema.JSON)
		case toolschema.Union:
			require.True(t, len(u.Options) > 1)
			for _, option := range u.Options {
				use(option, toolschema.Nullable, toolschema.JSON, toolschema.Union)
			}
		default:
			require.Contains(t, []toolschema.Kind{toolschema.String, toolschema.Integer, toolschema.Number, toolschema.Boolean, toolschema.JSON}, u.Kind)
		}
	}
	fields := func(fields []*toolschema.Field) {
		claim, wires := scope(), map[string]bool{}
		for i, field := range fields {
			claim(field.ID)
			doc(field.Doc)
			use(field.Type)
			require.False(t, wires[field.Wire] && !field.Rest || field.Rest && i < len(fields)-1 || i > 0 && field.Required && !fields[i-1].Required)
			wires[field.Wire] = true
		}
	}

	top := scope(naming.ReservedInModule...)
	doc(module.Doc)
	for _, named := range module.Types {
		top(named.ID)
		doc(named.Doc)
		fields(named.Fields)
		require.Equal(t, named.Kind == toolschema.Record, len(named.Fields) > 0)
		require.Equal(t, named.Kind == toolschema.Enum, len(named.Members) > 0)
		claim := scope()
		if naming.FlatMembers {
			claim = top
		}
		for _, member := range named.Members {
			claim(member.ID)
		}
		declared[named] = true
	}
	for _, function := range module.Functions {
		top(function.ID)
		top(function.Arguments)
		doc(function.Doc)
		fields(function.Parameters)
		if function.Result != nil {
			use(function.Result)
		}
	}
	for _, warning := range module.Warnings {
		require.NotContains(t, warning, "\n")
	}
}

// texts collide often, and hold what ends comments.
func texts() *rapid.Generator[string] {
	return rapid.OneOf(rapid.StringMatching(`[aAbB2_.é天-]{0,3}`), rapid.StringMatching(`[*/"\\? \r\n\x00\x{2028}]{0,8}`), rapid.StringN(0, 6, -1))
}

func drawSchema(t *rapid.T, depth int) map[string]any {
	schema := map[string]any{}
	keywords := []string{"type", "enum", "$ref", "description", "default", "properties", "items", "additionalProperties", "anyOf", "allOf"}
	if depth == 0 {
		keywords = keywords[:5]
	}
	inner := rapid.Custom(func(t *rapid.T) map[string]any { return drawSchema(t, depth-1) })
	for _, keyword := range rapid.SliceOfN(rapid.SampledFrom(keywords), 1, 2).Draw(t, "keywords") {
		switch keyword {
		case "type":
			schema[keyword] = rapid.SliceOfN(rapid.SampledFrom([]string{"object", "array", "string", "integer", "number", "null"}), 1, 2).Draw(t, keyword)
		case "enum":
			schema[keyword] = rapid.SliceOfN(texts(), 0, 4).Draw(t, keyword)
		case "$ref":
			schema[keyword] = rapid.SampledFrom([]string{"#", "#/$defs/a", "#/$defs/A", "#/$defs/a/anyOf/0", "#/gone"}).Draw(t, keyword)
		case "description", "default":
			schema[keyword] = texts().Draw(t, keyword)
		case "properties":
			schema[keyword] = rapid.MapOfN(texts(), inner, 1, 3).Draw(t, keyword)
			schema["required"] = rapid.SliceOfN(texts(), 0, 2).Draw(t, "required")
		case "anyOf", "allOf":
			schema[keyword] = rapid.SliceOfN(inner, 1, 3).Draw(t, keyword)
		default:
			schema[keyword] = inner.Draw(t, keyword)
		}
	}
	return schema
}

func drawTool(t *rapid.T) toolschema.Tool {
	document := func() []byte {
		data, err := json.Marshal(map[string]any{
			"properties": map[string]any{"p": drawSchema(t, 2), "P": map[string]any{"$ref": "#/$defs/a"}},
			"$defs":      map[string]any{"a": drawSchema(t, 2), "A": drawSchema(t, 2)},
		})
		require.NoError(t, err)
		return data
	}
	return toolschema.Tool{Name: texts().Draw(t, "name"), Description: texts().Draw(t, "description"), InputSchema: document(), OutputSchema: document()}
}

func TestAnyToolsMakeASoundModule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tools := rapid.SliceOfNDistinct(rapid.Custom(drawTool), 1, 4, func(tool toolschema.Tool) string { return tool.Name }).Draw(t, "tools")
		for _, naming := range []toolschema.Naming{snake, flat} {
			module := build(t, naming, tools...)
			require.Len(t, module.Functions, len(tools))
			require.Equal(t, show(module), show(build(t, naming, tools...)))
		}
	})
}

func TestTheOrderOfToolsChangesNoFunctionsName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ids := func(names []string) map[string]string {
			var tools []toolschema.Tool
			for _, name := range names {
				tools = append(tools, tool(name, "", ""))
			}
			ids := map[string]string{}
			for _, function := range build(t, flat, tools...).Functions {
				ids[function.Wire] = function.ID
			}
			return ids
		}
		names := rapid.SliceOfN(texts(), 0, 20).Draw(t, "names")
		require.Equal(t, ids(names), ids(rapid.Permutation(names).Draw(t, "order")))
	})
}

func TestAQuotedTextReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, back := rapid.OneOf(texts(), rapid.String()).Draw(t, "text"), ""
		require.NoError(t, json.Unmarshal([]byte(toolschema.Quote(text)), &back))
		require.Equal(t, text, back)
	})
}
