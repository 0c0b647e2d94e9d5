package golang

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
)

// moduleUser is a workspace and the modules built in it.
type moduleUser struct {
	*testing.T
	workspace language.Workspace
	modules   []*language.BuiltModule
}

func newModuleUser(t *testing.T) *moduleUser {
	t.Parallel()
	u := &moduleUser{T: t}
	t.Cleanup(func() { assert.NoError(t, u.workspace.Close()) })
	return u
}

func (u *moduleUser) load(key, source string) error {
	built, err := New().PrepareModule(language.NewContext(u.Context(), &u.workspace), language.Module{Key: key, Extension: ".go", Source: source})
	if err == nil {
		u.modules = append(u.modules, built)
	}
	return err
}

func (u *moduleUser) prepare(source string) error {
	_, err := New().Prepare(language.NewContext(u.Context(), &u.workspace), language.Program{Source: source, Modules: u.modules})
	return err
}

func (u *moduleUser) refusedAt(err error, file string, line uint32, words string) {
	var refused *language.Error
	require.ErrorAs(u, err, &refused)
	assert.True(u, refused.Band.Authored(), refused.Band)
	assert.Contains(u, refused.Message, words)
	require.NotNil(u, refused.Location, refused.Message)
	assert.Equal(u, language.Location{File: file, Line: line, Column: refused.Location.Column}, *refused.Location)
}

func TestExports(t *testing.T) {
	u := newModuleUser(t)
	source, err := os.ReadFile("testdata/modules/table.go")
	require.NoError(t, err)
	require.NoError(t, u.load("table", string(source)))
	assert.Equal(t, []language.Export{
		{Name: "Row", Kind: language.ExportType, Comment: "Row is one line of a table.", Declaration: "type Row struct {\n" +
			"\t// Name is its first cell.\n\tName string\n\t// contains filtered or unexported fields\n}\n\n" +
			"// Width counts the cells.\nfunc (r *Row) Width() int"},
		{Name: "Left", Kind: language.ExportValue, Comment: "The ways to align.", Declaration: "const Left Align"},
		{Name: "Right", Kind: language.ExportValue, Comment: "Right is for numbers.", Declaration: "const Right Align"},
		{Name: "Align", Kind: language.ExportType, Declaration: "type Align int"},
		{Name: "Pair", Kind: language.ExportType, Declaration: "type Pair[K comparable, V any] struct{ Key K }\n\nfunc (p Pair[K, V]) First() K"},
		{Name: "Calls", Kind: language.ExportValue, Declaration: "var Calls = 0"},
		{Name: "Upper", Kind: language.ExportValue, Declaration: "var Upper = func(text string) string {…}"},
		{Name: "Widths", Kind: language.ExportValue, Declaration: "var Widths = map[string]int{…}"},
		{
			Name: "Parse", Kind: language.ExportFunction, Comment: "Parse splits a line.\n\nIt counts its calls.",
			Declaration: "func Parse(line string) Row", ParameterTypes: []string{"string"}, ReturnTypes: []string{"Row"},
		},
		{
			Name: "Each", Kind: language.ExportFunction,
			Declaration:    "func Each[T any](entries [2]files.DirEntry, keep func(row *Row) T) (all iter.Seq[T], err error)",
			ParameterTypes: []string{"files.DirEntry", "Row"}, ReturnTypes: []string{"iter.Seq", "error"},
		},
	}, u.modules[0].Exports)
}

func TestAModuleIsThePackageThatItsKeyNames(t *testing.T) {
	u := newModuleUser(t)
	for key, clause := range map[string]string{
		"same": "package same\n", "other": "package main\n", "joined": "package a; ", "split": "package /* odd */\n\ta\n",
	} {
		require.NoError(t, u.load(key, clause+"const N = 1\n"), key)
	}
	assert.NoError(t, u.prepare("package main\nimport (\n\"lib/same\"\n`lib/other`\nj \"lib/joined\"\n\"lib/split\"\n)\n"+
		"func main() { println(same.N, other.N, j.N, split.N) }\n"))
}

func TestRefusedModules(t *testing.T) {
	u := newModuleUser(t)
	require.NoError(t, u.load("first", "package first\nconst N = 1\n"))
	u.refusedAt(u.load("bare", "\nfunc F() {}\n"), "bare.go", 2, "package")
	u.refusedAt(u.load("second", "package a\n\nimport \"lib/first\"\n\nconst N = first.N\n"), "second.go", 3, "lib/first")
	u.refusedAt(u.load("split", "package\na\nvar N int = \"\"\n"), "split.go", 3, "cannot use")
}

func TestAProgramsMisuseOfAModuleIsItsOwnFault(t *testing.T) {
	u := newModuleUser(t)
	require.NoError(t, u.load("first", "package first\nconst n = 1\n"))
	u.refusedAt(u.prepare("package main\nimport \"lib/first\"\nfunc main() { println(first.n) }\n"), programFile, 3, "first.n")
	u.refusedAt(u.prepare("package main\nimport \"lib/absent\"\nfunc main() { absent.F() }\n"), programFile, 2, "lib/absent")
	u.refusedAt(u.prepare("\nimport \"lib/first\"\nfunc main() {}\n"), programFile, 2, "package")
}
