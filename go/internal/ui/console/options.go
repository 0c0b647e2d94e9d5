package console

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/gg/gg"
	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/config"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/ui/console/settings"
)

// Options say what the console shows.
type Options struct {
	// Options are those of the playground's programs. The profile editor edits their Config.
	gg.Options
	// Runs and Studies are the folders that hold them. The defaults are those of `gg run` and `gg study`.
	Runs, Studies string
}

// resolve makes each folder absolute, and lists every problem. It opens no sandbox, since reading needs none.
func (c *Console) resolve() error {
	o := &c.options
	var workspaceErr error
	o.Workspace, workspaceErr = config.Workspace(o.Workspace)
	_, grantsErr := operation.Adjust(nil, o.Allow, o.Deny)
	_, askErr := operation.Parse(o.Ask, operation.Askable())
	foldersErr := errors.Join(c.resolveFolder(installed.Runs, &o.Runs), c.resolveFolder(installed.Studies, &o.Studies))
	o.Protected = append(slices.Clone(o.Protected), o.Runs+"/")
	return errors.Join(workspaceErr, grantsErr, askErr, c.resolveSettings(), foldersErr)
}

func (c *Console) resolveSettings() (err error) {
	if c.settings, err = settings.Read(c.options.Options); err != nil {
		return err
	}
	if _, absent := c.settings.Options(); absent != nil {
		c.warnings = append(c.warnings, absent.Error())
	}
	language, err := c.settings.Language()
	_, unknown := registry.Lookup(language)
	return errors.Join(err, unknown)
}

// resolveFolder allows one that is absent, since a run or a study may yet make it.
func (c *Console) resolveFolder(name string, folder *string) (err error) {
	if *folder == "" {
		*folder, err = installed.State(name)
		return err
	}
	switch info, err := os.Stat(*folder); {
	case errors.Is(err, fs.ErrNotExist):
		c.warnings = append(c.warnings, fmt.Sprintf("--%s: %s does not exist yet", name, *folder))
	case err != nil:
		return fmt.Errorf("--%s: %w", name, err)
	case !info.IsDir():
		return fmt.Errorf("--%s: %s is not a folder", name, *folder)
	}
	*folder, err = filepath.Abs(*folder)
	return err
}
