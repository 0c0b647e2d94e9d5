package exact

import (
	"encoding/json"
	"math"
	"math/big"

	"github.com/google/jsonschema-go/jsonschema"
)

// Validator returns the check of a JSON value against a schema, which tells any two 64-bit integers apart.
// Without a schema any value passes.
func Validator(text json.RawMessage) (func(json.RawMessage) error, error) {
	var schema jsonschema.Schema
	if len(text) > 0 {
		var source any
		if err := json.Unmarshal(text, &schema); err != nil {
			return nil, err
		}
		if err := Unmarshal(text, &source); err != nil {
			return nil, err
		}
		sharpen(&schema, source)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return nil, err
	}
	return func(data json.RawMessage) error {
		var value any
		if !json.Valid(data) {
			return json.Unmarshal(data, &value)
		}
		if err := Unmarshal(data, &value); err != nil {
			return err
		}
		return resolved.Validate(native(value))
	}, nil
}

// native replaces each json.Number, which the library takes for a string.
func native(value any) any {
	switch value := value.(type) {
	case json.Number:
		if n, ok := new(big.Int).SetString(string(value), 10); ok {
			return integer(n)
		}
		return math.MaxFloat64 // Unmarshal leaves nothing else but what overflows
	case []any:
		for i, item := range value {
			value[i] = native(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = native(item)
		}
	}
	return value
}

func integer(n *big.Int) any {
	switch {
	case n.IsInt64():
		return n.Int64()
	case n.IsUint64():
		return n.Uint64()
	}
	f, _ := n.Float64()
	return max(-math.MaxFloat64, min(f, math.MaxFloat64))
}

// sharpen gives a schema back the integers of its source, which the library has read as float64.
func sharpen(s *jsonschema.Schema, source any) {
	keywords, ok := source.(map[string]any)
	if s == nil || !ok {
		return
	}
	for key, inner := range map[string]*jsonschema.Schema{
		"items": s.Items, "additionalItems": s.AdditionalItems, "unevaluatedItems": s.UnevaluatedItems, "contains": s.Contains,
		"additionalProperties": s.AdditionalProperties, "unevaluatedProperties": s.UnevaluatedProperties,
		"not": s.Not, "if": s.If, "then": s.Then, "else": s.Else,
	} {
		sharpen(inner, keywords[key])
	}
	for key, list := range map[string][]*jsonschema.Schema{
		"allOf": s.AllOf, "anyOf": s.AnyOf, "oneOf": s.OneOf, "prefixItems": s.PrefixItems, "items": s.ItemsArray,
	} {
		sources, _ := keywords[key].([]any)
		for i := range min(len(list), len(sources)) {
			sharpen(list[i], sources[i])
		}
	}
	for key, named := range map[string]map[string]*jsonschema.Schema{
		"properties": s.Properties, "patternProperties": s.PatternProperties, "$defs": s.Defs, "definitions": s.Definitions,
		"dependentSchemas": s.DependentSchemas, "dependencies": s.DependencySchemas,
	} {
		sources, _ := keywords[key].(map[string]any)
		for name, inner := range named {
			sharpen(inner, sources[name])
		}
	}
	if values, ok := native(keywords["enum"]).([]any); ok {
		s.Enum = values
	}
	if value, ok := keywords["const"]; ok {
		s.Const = new(native(value))
	}
	sharpenBound(s, s.Minimum, keywords["minimum"], -1, false)
	sharpenBound(s, s.Maximum, keywords["maximum"], 1, false)
	sharpenBound(s, s.ExclusiveMinimum, keywords["exclusiveMinimum"], -1, true)
	sharpenBound(s, s.ExclusiveMaximum, keywords["exclusiveMaximum"], 1, true)
}

// sharpenBound moves a bound out to the next float64, and forbids by name the integers that this lets in: at most 2,048.
func sharpenBound(s *jsonschema.Schema, bound *float64, source any, outward int64, exclusive bool) {
	text, _ := source.(json.Number)
	n, ok := new(big.Int).SetString(string(text), 10)
	if bound == nil || !ok || n.BitLen() > 64 {
		return
	}
	outer, _ := big.NewFloat(*bound).Int(nil)
	if n.Cmp(outer) == int(outward) {
		*bound = math.Nextafter(*bound, math.Inf(int(outward)))
		outer, _ = big.NewFloat(*bound).Int(nil)
	}
	step := big.NewInt(outward)
	if !exclusive {
		n.Add(n, step)
	}
	var beyond []any
	for ; n.Cmp(outer) != int(outward); n.Add(n, step) {
		beyond = append(beyond, integer(n))
	}
	if len(beyond) > 0 {
		s.AllOf = append(s.AllOf, &jsonschema.Schema{Not: &jsonschema.Schema{Type: "integer", Enum: beyond}})
	}
}
