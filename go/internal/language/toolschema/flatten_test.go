package toolschema_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/gg/internal/language/toolschema"
)

func TestFlatten(t *testing.T) {
	const empty = `{"type":"object","properties":{}}`
	for _, c := range [][3]string{
		{``, empty},
		{`[]`, empty},
		{`{"type":"object"}`, empty},
		{`{"properties": {"a": {"anyOf": []}}, "type": "object"}`, `{"properties": {"a": {"anyOf": []}}, "type": "object"}`},
		{
			`{"type":"object","properties":{"a":{},"b":{}},"anyOf":[{"required":["a"]},{"required":["b"]}]}`,
			`{"type":"object","properties":{"a":{},"b":{}}}`, `{"anyOf": [{"required": ["a"]}, {"required": ["b"]}]}`,
		},
		{
			`{"oneOf":[{"properties":{"k":{"const":1},"a":{}},"required":["k","a"]},{"properties":{"k":{"const":2}},"required":["k"]}]}`,
			`{"type":"object","properties":{"k":{"anyOf":[{"const":1},{"const":2}]},"a":{}},"required":["k"]}`, "oneOf",
		},
		{
			`{"$ref":"#/$defs/A","$defs":{"A":{"properties":{"n":{"maximum":18446744073709551615}}}}}`,
			`{"$defs":{"A":{"properties":{"n":{"maximum":18446744073709551615}}}},"type":"object","properties":{"n":{"maximum":18446744073709551615}}}`, "$ref",
		},
		{
			`{"allOf":[{"properties":{"a":{},"b":{"$ref":"#/allOf/0/properties/a"}}}]}`,
			`{"type":"object","properties":{"a":{},"b":{"$ref":"#/$defs/ggTopLevel/allOf/0/properties/a"}},` +
				`"$defs":{"ggTopLevel":{"allOf":[{"properties":{"a":{},"b":{"$ref":"#/$defs/ggTopLevel/allOf/0/properties/a"}}}]}}}`, "allOf",
		},
		{`{"anyOf":[{"$ref":"#"},7],"not":{}}`, empty, "not"},
	} {
		flat, rule := toolschema.Flatten(json.RawMessage(c[0]))
		assert.Equal(t, c[1], string(flat))
		assert.Contains(t, rule, c[2])
		assert.Equal(t, c[2] == "", rule == "", c[0])
	}
}
