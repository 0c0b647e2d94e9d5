package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/wit"
)

// only returns one interface of testdata/shapes.wit.
func only(t *testing.T, name string) *wit.Package {
	parsed, err := wit.Read("shapes.json")
	require.NoError(t, err)
	parsed.Interfaces = slices.DeleteFunc(parsed.Interfaces, func(i wit.Interface) bool { return i.Name != name })
	return parsed
}

func TestLayoutFollowsTheCanonicalABI(t *testing.T) {
	f := only(t, "mixed").Interfaces[0].Functions[0]
	mixed := typeOf(f.Params[0].Type)
	assert.Equal(t, layout{size: 40, align: 8, offsets: []int{0, 8, 24, 36}}, mixed.layout())
	assert.Equal(t, layout{size: 48, align: 8, offsets: []int{8, 8}}, typeOf(f.Result).layout())

	slots, err := mixed.flatten(0)
	require.NoError(t, err)
	assert.Equal(t, []slot{{"uint8", 0}, {"uint8", 8}, {"uint64", 16}, {"uint8", 24}, {"uint32", 28}, {"uint32", 32}, {"uint8", 36}}, slots)
}

func TestMoreThanSixteenValuesGoThroughMemory(t *testing.T) {
	source, err := generate(only(t, "wide"))
	require.NoError(t, err)
	assert.Contains(t, string(source), "a15 uint32, result unsafe.Pointer)")
	assert.Contains(t, string(source), "//go:wasmimport a:b/wide spills\nfunc importWideSpills(arguments unsafe.Pointer, result unsafe.Pointer)")
}

func TestWhatCannotBeBoundIsRefusedByName(t *testing.T) {
	for name, want := range map[string]string{
		"narrow-float": "the type f32 has no Go form",
		"infallible":   "infallible.f: it must return a result",
		"payloads":     "PayloadsV has several cases with a payload",
	} {
		_, err := generate(only(t, name))
		assert.ErrorContains(t, err, want)
	}
}
