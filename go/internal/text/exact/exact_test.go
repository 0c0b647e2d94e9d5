package exact_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/text/exact"
)

func TestOnlyLargeIntegersStayText(t *testing.T) {
	type inner struct{ Value any }
	type outer struct {
		inner
		Typed   json.Number
		Pointer *inner
		Map     map[string]inner
	}
	var got outer
	require.NoError(t, exact.Unmarshal([]byte(`{"Value": [1, 0.5, 1e30, 9007199254740991, -9007199254740993, null, {"a": 2}], "Typed": 3,
		"Pointer": {"Value": 4}, "Map": {"a": {"Value": 5}, "b": {"Value": 18446744073709551615}}}`), &got))
	assert.Equal(t, outer{
		inner: inner{[]any{1.0, 0.5, 1e30, 9007199254740991.0, json.Number("-9007199254740993"), nil, map[string]any{"a": 2.0}}},
		Typed: "3", Pointer: &inner{4.0}, Map: map[string]inner{"a": {5.0}, "b": {json.Number("18446744073709551615")}},
	}, got)
}

func TestASchemaTellsNeighboursApart(t *testing.T) {
	for _, c := range []struct{ schema, fits, unfit string }{
		{`{"type": "integer"}`, "18446744073709551615", `"18446744073709551615"`},
		{`{"const": 9007199254740993}`, "9007199254740993", "9007199254740992"},
		{`{"properties": {"id": {"enum": [18446744073709551615]}}}`, `{"id": 18446744073709551615}`, `{"id": 18446744073709551614}`},
		{`{"uniqueItems": true}`, "[9007199254740992, 9007199254740993]", "[9007199254740993, 9007199254740993]"},
		{`{"maximum": 9223372036854775807}`, "9223372036854775807", "9223372036854775808"},
		{`{"maximum": 18446744073709551615}`, "18446744073709551615", "18446744073709551616"},
		{`{"maximum": 9007199254740993}`, "9007199254740993", "9007199254740994"},
		{`{"items": {"minimum": 9007199254740995}}`, "[9007199254740995]", "[9007199254740994]"},
		{`{"anyOf": [{"exclusiveMinimum": -9007199254740993}]}`, "-9007199254740992", "-9007199254740993"},
		{`{"$ref": "#/$defs/n", "$defs": {"n": {"exclusiveMaximum": 9007199254740993}}}`, "9007199254740992", "9007199254740993"},
		{``, "1", "1 2"},
	} {
		check, err := exact.Validator([]byte(c.schema))
		require.NoError(t, err)
		assert.NoError(t, check([]byte(c.fits)), c.schema)
		assert.Error(t, check([]byte(c.unfit)), c.schema)
	}
}
