package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func inInterface(items string) string { return "package a:b; interface c { " + items + " }" }

func TestLayoutFollowsTheCanonicalABI(t *testing.T) {
	_, functions, err := parse(inInterface(`
		variant edit { keep, set(string) }
		record mixed { flag: bool, big: option<u64>, %from: edit, last: bool }
		f: func(m: mixed) -> result<_, mixed>;`))
	require.NoError(t, err)
	mixed := functions[0].params[0]
	assert.Equal(t, layout{size: 40, align: 8, offsets: []int{0, 8, 24, 36}}, mixed.layout())
	assert.Equal(t, layout{size: 48, align: 8, offsets: []int{8, 8}}, functions[0].result.layout())

	slots, err := mixed.flatten(0)
	require.NoError(t, err)
	assert.Equal(t, []slot{{"uint8", 0}, {"uint8", 8}, {"uint64", 16}, {"uint8", 24}, {"uint32", 28}, {"uint32", 32}, {"uint8", 36}}, slots)
}

func TestMoreThanSixteenValuesGoThroughMemory(t *testing.T) {
	source, err := generate(inInterface(`
		record four { a: string, b: string }
		fits: func(a: four, b: four, c: four, %type: four) -> result<_, string>;
		spills: func(a: four, b: four, c: four, d: four, e: bool) -> result<_, string>;`))
	require.NoError(t, err)
	assert.Contains(t, string(source), "a15 uint32, result unsafe.Pointer)")
	assert.Contains(t, string(source), "//go:wasmimport a:b/c spills\nfunc importCSpills(arguments unsafe.Pointer, result unsafe.Pointer)")
}

func TestWhatCannotBeBoundIsRefusedByName(t *testing.T) {
	for items, want := range map[string]string{
		"f: func(a: tuple<u32, u32>);": "the type tuple has no Go form",
		"f: func() -> string;":         "c.f: it must return a result",
		"resource r { }":               `expected ":", found "r"`,
		"record r { a: u32":            "the file ends too soon",
		"variant v { a(u32), b(f64) } f: func(v: v) -> result<_, string>;": "CV has several cases with a payload",
	} {
		_, err := generate(inInterface(items))
		assert.ErrorContains(t, err, want)
	}
}
