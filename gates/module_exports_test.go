package gates_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/executor/lib"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/code"
)

const comment = "Measures the way from the corner to a point."

func exportsOf(t *testing.T, arm *language.Registered, change func(string) string) []language.Export {
	module := gates.Module(t, arm, "exports")
	module.Source = change(module.Source)
	return gates.Load(t, gates.Open(t, sandbox.Options{Language: arm}), module).Exports
}

func judgeExports(t *testing.T, arm *language.Registered, exports []language.Export) error {
	limit, measure := gates.Exported(t, arm, "limit"), gates.Exported(t, arm, "measure")
	kinds := map[string]language.ExportKind{
		"Point": language.ExportType, "Span": language.ExportType, limit: language.ExportValue, measure: language.ExportFunction,
	}
	var problems gates.Problems
	got := map[string]language.ExportKind{}
	for _, export := range exports {
		got[export.Name] = export.Kind
		if !strings.Contains(export.Declaration, export.Name) || strings.Contains(export.Declaration, "hidden") {
			problems.Addf("the declaration of %s is %q", export.Name, export.Declaration)
		}
		if export.Name != measure {
			continue
		}
		// Tags may follow, in a language that gives its types there.
		if prose, _, _ := strings.Cut(export.Comment, "\n@"); prose != comment {
			problems.Addf("the comment is %q", export.Comment)
		}
		if !slices.Equal(export.ParameterTypes, []string{"Point"}) {
			problems.Addf("the parameter types are %q", export.ParameterTypes)
		}
		if !slices.Equal(export.ReturnTypes, []string{"Span"}) {
			problems.Addf("the return types are %q", export.ReturnTypes)
		}
	}
	if len(exports) != len(kinds) || !maps.Equal(got, kinds) {
		problems.Addf("the %d exports are %v, not %v", len(exports), got, kinds)
	}
	return problems.Err()
}

func TestExportsHaveTheirKindCommentAndTypes(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		clean := exportsOf(t, arm, strings.Clone)
		assert.NoError(t, judgeExports(t, arm, clean))
		windows := exportsOf(t, arm, func(source string) string { return "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n") })
		assert.Equal(t, clean, windows, "as Windows saves it")
	})
}

func TestTheGateCatchesASpoiledExport(t *testing.T) {
	plants := map[string]func(*language.Export){
		"exports are":     func(e *language.Export) { e.Kind = language.ExportValue },
		"declaration of":  func(e *language.Export) { e.Declaration += " { hidden }" },
		"comment is":      func(e *language.Export) { e.Comment = "/// " + e.Comment },
		"parameter types": func(e *language.Export) { e.ParameterTypes = []string{"const Point&"} },
		"return types":    func(e *language.Export) { e.ReturnTypes = nil },
	}
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		exports := exportsOf(t, arm, strings.Clone)
		for caught, spoil := range plants {
			spoiled := slices.Clone(exports)
			for i := range spoiled {
				spoil(&spoiled[i])
			}
			assert.ErrorContains(t, judgeExports(t, arm, spoiled), caught)
		}
	})
}

// awkwardNames are keywords, names that gg or a runtime has taken, and what is no identifier at all.
var awkwardNames = []string{
	"CSV tools", "for", "class", "await", "module", "import", "lib", "gg", "views", "errno", "2fa-codes", "日本語",
}

// reachable loads a module under a skill's name, and uses it by the descriptor's forms.
func reachable(t *testing.T, arm *language.Registered, name string) error {
	var key string
	box := gates.Open(t, sandbox.Options{
		Language: gates.WithPrepareModule(arm, func(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
			key = module.Key
			return arm.Arm.PrepareModule(ctx, module)
		}),
	})
	loader := lib.New(&journal.Journal{}, box)
	diagnostics, err := loader.Use(t.Context(), code.Code{Owner: name, Name: name, Module: gates.MarkedModule(t, arm, name).Source})
	switch {
	case err != nil:
	case diagnostics != "":
		err = fmt.Errorf("the module was refused:\n%s", diagnostics)
	case slices.Contains(arm.Catalogue().LibraryNames(), key):
		err = fmt.Errorf("the library %s is hidden", key)
	default:
		err = gates.Uses(t, box, key, name, loader.Run)
	}
	if err != nil {
		return fmt.Errorf("under the key %s: %w", key, err)
	}
	return nil
}

func TestAModuleIsReachedWhateverItsName(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		libraries := arm.Catalogue().LibraryNames()
		for _, name := range slices.Concat(awkwardNames, libraries[max(len(libraries)-1, 0):]) {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				assert.NoError(t, reachable(t, arm, name))
			})
		}
	})
}

func TestTheGateCatchesAWrongStyle(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		require.NoError(t, reachable(t, arm, "for"))
		// Where a key is written with a capital, no keyword need be reserved.
		if strings.Contains(arm.Modules.Access, "KEY") {
			unreserved := gates.WithDescriptor(arm, func(d *language.Descriptor) { d.Modules.Reserved = nil })
			assert.ErrorContains(t, reachable(t, unreserved, "for"), "under the key for:")
		}
		misspelt := gates.WithDescriptor(arm, func(d *language.Descriptor) { d.Modules.Access += "s" })
		assert.ErrorContains(t, reachable(t, misspelt, gates.Key), gates.Exported(t, arm, "markers"))
	})
}
