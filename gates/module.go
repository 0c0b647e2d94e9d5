package gates

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/views"
)

// Key is what the gates load a module under. It is a key in every case.
const Key = "probe"

// Module returns the arm's module of that name, such as "failures/throw".
func Module(t *testing.T, arm *language.Registered, name string) language.Module {
	require.NotEmpty(t, arm.Modules.Extensions, "the descriptor gives modules no extension")
	extension := arm.Modules.Extensions[0]
	return language.Module{Key: Key, Extension: extension, Source: Read(t, filepath.Join(Dir(arm), "modules", name+extension))}
}

// MarkedModule returns a module that shows marker when it is evaluated, and whose export returns it.
func MarkedModule(t *testing.T, arm *language.Registered, marker string) language.Module {
	module := Module(t, arm, "marker")
	require.Contains(t, module.Source, "MARKER")
	module.Source = strings.ReplaceAll(module.Source, "MARKER", marker)
	return module
}

// Import is the line that imports a module.
func Import(arm *language.Registered, key string) string {
	return arm.Modules.ImportLine(key)
}

// Exported spells the name of a function or a value as the arm's modules do, where only a capital exports it
// or a constant is in capitals.
func Exported(t *testing.T, arm *language.Registered, name string) string {
	if constant := strings.ToUpper(name); strings.Contains(Module(t, arm, "exports").Source, constant+" =") {
		return constant
	}
	if strings.Contains(Module(t, arm, "marker").Source, "Marker(") {
		return strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

// Access names a module's export marker.
func Access(t *testing.T, arm *language.Registered, key string) string {
	return arm.Modules.Reach(key, Exported(t, arm, "marker"), language.ExportFunction)
}

// Importer returns the arm's program of that name in modules/, written for the module with that key.
func Importer(t *testing.T, arm *language.Registered, name, key string) string {
	return strings.NewReplacer("IMPORT", Import(arm, key), "ACCESS", Access(t, arm, key)).Replace(Program(t, arm, "modules/"+name))
}

// Load builds a module that must be accepted.
func Load(t *testing.T, box *sandbox.Sandbox, module language.Module) *language.BuiltModule {
	built, refusal, err := box.PrepareModule(t.Context(), module)
	require.NoError(t, err)
	require.Nil(t, refusal)
	return built
}

// RunWith builds modules and then runs a program with them. A module's refusal is the outcome's failure.
func RunWith(ctx context.Context, box *sandbox.Sandbox, source string, modules ...language.Module) (*sandbox.Outcome, error) {
	job := sandbox.Job{Source: source}
	for _, module := range modules {
		built, refusal, err := box.PrepareModule(ctx, module)
		if err != nil || refusal != nil {
			return &sandbox.Outcome{Failure: refusal}, err
		}
		job.Modules = append(job.Modules, built)
	}
	return box.RunJob(ctx, job)
}

// Failed returns what stopped a program, whoever is to blame, or nil.
func Failed(outcome *sandbox.Outcome, err error) error {
	if err == nil && outcome.Failure != nil {
		return fmt.Errorf("%s: %s", outcome.Failure.Type, outcome.Failure.Text)
	}
	return err
}

// Shows ends a turn, and complains unless the text views that it opened, by label, are want.
func Shows(box *sandbox.Sandbox, want map[string]string) error {
	shown := textViews(box)
	if !maps.Equal(shown, want) {
		return fmt.Errorf("the program showed %q, not %q", shown, want)
	}
	return nil
}

// Uses runs modules/use by way of run, and complains unless it reached the MarkedModule of that key and marker, and no other.
func Uses(t *testing.T, box *sandbox.Sandbox, key, marker string, run func(context.Context, string) (*sandbox.Outcome, error)) error {
	failure := Failed(run(t.Context(), Importer(t, box.Language(), "use", key)))
	return errors.Join(failure, Shows(box, map[string]string{"loaded": marker, "marker": marker}))
}

// textViews leaves out the documentation that loading a module opens.
func textViews(box *sandbox.Sandbox) map[string]string {
	shown := map[string]string{}
	for _, view := range box.Views().EndTurn().Opened {
		if view.Kind == views.KindText {
			shown[view.Label] = view.Body
		}
	}
	return shown
}
