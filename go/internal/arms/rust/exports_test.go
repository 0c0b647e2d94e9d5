package rust

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/gg/internal/language"
)

func moduleSource(t *testing.T, name string) string {
	source, err := os.ReadFile(filepath.Join("testdata", "modules", name+".rs"))
	require.NoError(t, err)
	return string(source)
}

func TestExportsAreThePublicItems(t *testing.T) {
	const function, value, typ = language.ExportFunction, language.ExportValue, language.ExportType
	assert.Equal(t, []language.Export{
		{Name: "Sorted", Kind: typ, Declaration: "pub use std::collections::{BTreeMap as Sorted, hash_map::*};"},
		{Name: "Grid", Kind: typ, Comment: "Cells in rows.\n\nThe first row is the top.", Declaration: `#[derive(Clone, Default)]
pub struct Grid<T, const WIDTH: usize = { 1 + 2 }> {
    /// Row by row.
    pub cells: Vec<T>,
}
impl<T: Clone> Grid<T>
where
    T: for<'a> PartialEq<&'a str>, {
    /// Counts the rows.
    pub fn rows(&self) -> usize;
}
impl<T> fmt::Display for Grid<T>`},
		{Name: "Row", Kind: typ, Declaration: "pub struct Row(pub u8);"},
		{
			Name: "Shape", Kind: typ, Comment: "Has an area.",
			Declaration: "pub trait Shape {\n    fn area(&self) -> u32;\n    fn double(&self) -> u32;\n}",
		},
		{Name: "SMALL", Kind: value, Declaration: "pub const SMALL: bool = 1 < 2;"},
		{Name: "ORIGIN", Kind: value, Declaration: "pub static ORIGIN: Row = Row { 0: 0 };"},
		{Name: "LONG", Kind: value, Declaration: "pub const LONG: &str;"},
		{
			Name: "keep", Kind: function, Comment: "Keeps some rows.",
			Declaration:    "pub fn keep<'a, F: Fn(u8) -> bool>(Row(_): Row, _: F, _: &'a gg::files::DirEntry) -> impl Iterator<Item = Grid<u8>> + 'a",
			ParameterTypes: []string{"Row", "F", "gg::files::DirEntry"}, ReturnTypes: []string{"Iterator", "Grid"},
		},
		{Name: "r#type", Kind: function, Declaration: `pub const unsafe extern "C" fn r#type()`},
		{Name: "units::inch", Kind: function, Declaration: "pub fn inch() -> f64"},
		{Name: "twice", Kind: function, Declaration: "macro_rules! twice {\n    ($value:expr) => { ... };\n}"},
	}, readExports(moduleSource(t, "grid")))
}

func TestOnlyADeclarationImportsACrate(t *testing.T) {
	for source, want := range map[string]string{
		"extern crate a as b;":                    "a",
		"use a::b::{c, d};":                       "a",
		"use ::a; pub use /* b */ c as d;":        "a c",
		"use {a::{x, y}, ::b, {c}};":              "a b c",
		"fn f<'x>(_: &'x u8) { '\"'; use a::*; }": "a",
		`// use a;` + "\n" + `r#"" use b;"#`:      "",
		"a::f(b, c); crate::d::f();":              "",
	} {
		assert.Equal(t, want, strings.Join(slices.Sorted(maps.Keys(importedCrates(source))), " "), source)
	}
}

func TestAnyTextCanBeRead(t *testing.T) {
	pieces := append(strings.Fields(`pub fn const static struct trait impl mod use for where macro_rules #[macro_export] a B r
		# ! ( ) [ ] { } < > ; , = : :: ' " \ /** /* */ /// é`), " ", " ", "\n", "\xff")
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), rapid.SampledFrom([]string{"", " "}).Draw(t, "gap"))
		importedCrates(source)
		for _, export := range readExports(source) {
			require.NotEmpty(t, export.Declaration)
		}
	})
}
