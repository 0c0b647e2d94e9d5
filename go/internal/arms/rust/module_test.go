package rust

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
)

// importer is an agent that loads modules and runs programs with them.
type importer struct {
	*testing.T
	box     *sandbox.Sandbox
	modules []*language.BuiltModule
}

func newImporter(t *testing.T) *importer {
	t.Parallel()
	box, err := sandbox.New(sandbox.Options{
		Language: language.Register(New(), language.Parts{}), Workspace: t.TempDir(), Grants: operation.Grants{Capabilities: operation.Capabilities()},
	})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, box.Close()) })
	return &importer{T: t, box: box}
}

// load returns the refusal, if there is one.
func (i *importer) load(key, name string) *sandbox.Failure {
	built, refusal, err := i.box.PrepareModule(i.Context(), language.Module{Key: key, Extension: ".rs", Source: moduleSource(i.T, name)})
	require.NoError(i, err)
	if refusal == nil {
		i.modules = append(i.modules, built)
	}
	return refusal
}

func (i *importer) logs(source string) []string {
	outcome, err := i.box.RunJob(i.Context(), sandbox.Job{Source: source, Modules: i.modules})
	require.NoError(i, err)
	require.Nil(i, outcome.Failure)
	return outcome.Logs
}

func TestUseReachesAModulesGenericsAndMacros(t *testing.T) {
	agent := newImporter(t)
	require.Nil(t, agent.load("grid", "grid"))
	assert.Equal(t, []string{"4 2.54"}, agent.logs(moduleSource(t, "use_grid")))
}

func TestAKeyMayBeTheNameOfALibrarysOwnDependency(t *testing.T) {
	agent := newImporter(t)
	require.Nil(t, agent.load("memchr", "digits"))
	assert.Equal(t, []string{`["1","23"]`}, agent.logs(moduleSource(t, "use_digits")))
}

func TestAModuleCannotImportAnother(t *testing.T) {
	var workspace language.Workspace
	defer workspace.Close()
	load := func(key, name string) error {
		_, err := New().PrepareModule(language.NewContext(t.Context(), &workspace), language.Module{Key: key, Extension: ".rs", Source: moduleSource(t, name)})
		return err
	}
	require.NoError(t, load("grid", "grid"))
	var refusal *language.Error
	require.ErrorAs(t, load("other", "imports_another"), &refusal)
	assert.Contains(t, refusal.Message, "can't find crate for `grid`")
	assert.Equal(t, &language.Location{File: "other.rs", Line: 2, Column: 1}, refusal.Location)
}

func TestRustcReadsAQuotedTextBack(t *testing.T) {
	const text = "\"\\ \b\f\t\x00\x7f é 日本 \u202e\u2028 🦀 {}"
	assert.Equal(t, []string{text}, newImporter(t).logs(`fn main() { println!("{}", `+arm{}.Quote(text)+`); }`))
}
