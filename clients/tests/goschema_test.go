package tests

import (
	"encoding/json"
	"net/netip"
	"reflect"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg.git/clients/go/goschema"
)

type (
	Node struct {
		Label    string `json:"label" jsonschema:"What it is called."`
		Children []Node `json:"children"`
		Next     *Node  `json:"next,omitempty"`
	}
	Nest  []Nest
	Left  struct{ Tie, Deep, Own int }
	Right struct{ Tie, Maybe string }
	Größe struct{ N int }
	mixed struct {
		Left
		*Right
		Node    `json:"node"`
		Deep    bool
		Skipped func() `json:"-"`
		ID      int64  `json:"id,string"`
		Big     uint64
		When    time.Time
		Address netip.Addr
		Bytes   []byte
		Raw     json.RawMessage
		Any     any
		Counts  map[int][]string
		Pair    [2]float64
		Nest    Nest
		Size    Größe
	}
)

// The schema must take what encoding/json writes, and refuse another shape.
func TestValuesFitTheirSchema(t *testing.T) {
	schema, err := goschema.For(reflect.TypeFor[mixed]())
	require.NoError(t, err)
	var parsed jsonschema.Schema
	require.NoError(t, json.Unmarshal(schema.JSON, &parsed))
	resolved, err := parsed.Resolve(nil)
	require.NoError(t, err)
	full := mixed{
		Right: &Right{Maybe: "m"}, Node: Node{Children: []Node{{Next: &Node{}}}}, Big: 1<<63 + 1, Bytes: []byte{1},
		Raw: json.RawMessage(`{"a":null}`), Any: []any{nil}, Counts: map[int][]string{1: nil}, Nest: Nest{{}},
	}
	for _, value := range []mixed{{}, full} {
		data, err := schema.Encode(&value)
		require.NoError(t, err)
		var tree map[string]any
		require.NoError(t, json.Unmarshal(data, &tree))
		require.NoError(t, resolved.Validate(tree), "%s", data)
		for key, right := range tree {
			if tree[key] = map[string]any{"label": 1}; key != "Raw" && key != "Any" {
				assert.Error(t, resolved.Validate(tree), key)
			}
			tree[key] = right
		}
	}
	data, err := schema.Encode(&full)
	require.NoError(t, err)
	assert.Contains(t, string(data), `"Big":9223372036854775809`)
	assert.Contains(t, string(data), `"Raw":{"a":null}`)
	assert.NotContains(t, parsed.Properties, "Tie")
	assert.NotContains(t, parsed.Required, "Maybe")
}

func TestRecursiveStruct(t *testing.T) {
	schema, err := goschema.For(reflect.TypeFor[[]Node]())
	require.NoError(t, err)
	assert.False(t, schema.IsObject())
	assert.JSONEq(t, `{"type":"array","items":{"$ref":"#/$defs/Node"},"$defs":{"Node":{
		"type":"object","additionalProperties":false,"required":["label","children"],"properties":{
		"label":{"type":"string","description":"What it is called."},
		"children":{"type":"array","items":{"$ref":"#/$defs/Node"}},
		"next":{"anyOf":[{"$ref":"#/$defs/Node"},{"type":"null"}]}}}}}`, string(schema.JSON))
}

func TestWhatJSONCannotHold(t *testing.T) {
	_, err := goschema.For(reflect.TypeFor[struct{ Inner struct{ Done []chan int } }]())
	assert.EqualError(t, err, "field Inner: field Done: JSON cannot hold chan int")
	_, err = goschema.For(reflect.TypeFor[map[float64]int]())
	assert.EqualError(t, err, "JSON cannot hold the keys of map[float64]int")
}
