package gates

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
)

// Builds watches one agent's module step.
type Builds struct {
	// Count is how many modules the arm has been asked for.
	Count int
	// Dir is the folder that holds every module's own.
	Dir string
}

// Watch returns the arm, with its module step watched.
func (b *Builds) Watch(arm *language.Registered) *language.Registered {
	return WithPrepareModule(arm, func(ctx *language.Context, module language.Module) (*language.BuiltModule, error) {
		dir, err := ctx.Dir()
		if err != nil {
			return nil, err
		}
		b.Count, b.Dir = b.Count+1, filepath.Join(dir, language.ModuleDir(""))
		return arm.Arm.PrepareModule(ctx, module)
	})
}

// Kept returns, by path, the files that the arm is keeping for its modules.
func (b *Builds) Kept(t *testing.T) map[string]fs.FileInfo {
	kept := map[string]fs.FileInfo{}
	if _, err := os.Stat(b.Dir); errors.Is(err, fs.ErrNotExist) {
		return kept
	}
	require.NoError(t, filepath.WalkDir(b.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			kept[path], err = entry.Info()
		}
		return err
	}))
	return kept
}
