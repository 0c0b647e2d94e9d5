package console

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/gg/gg"
	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/record"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/study/results"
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
	_, grantsErr := operation.Adjust(nil, slices.Concat(o.Allow, o.Ask), o.Deny)
	return errors.Join(workspaceErr, grantsErr, c.resolveSettings(),
		c.resolveFolder("--runs", &o.Runs, record.DefaultRuns), c.resolveFolder("--studies", &o.Studies, results.DefaultDir))
}

func (c *Console) resolveSettings() (err error) {
	o := &c.options
	var unknown error
	if o.Language != "" {
		var arm *language.Registered
		if arm, unknown = registry.Lookup(o.Language); unknown == nil {
			o.Language = arm.ID
		}
	}
	if c.settings, err = settings.Read(o.Options); err == nil {
		if _, absent := c.settings.Options(); absent != nil {
			c.warnings = append(c.warnings, absent.Error())
		}
		c.language, err = c.settings.Language()
	}
	return errors.Join(err, unknown)
}

// resolveFolder allows one that is absent, since a run or a study may yet make it.
func (c *Console) resolveFolder(flag string, folder *string, fallback func() (string, error)) (err error) {
	if *folder == "" {
		*folder, err = fallback()
		return err
	}
	switch info, err := os.Stat(*folder); {
	case errors.Is(err, fs.ErrNotExist):
		c.warnings = append(c.warnings, fmt.Sprintf("%s: %s does not exist yet", flag, *folder))
	case err != nil:
		return fmt.Errorf("%s: %w", flag, err)
	case !info.IsDir():
		return fmt.Errorf("%s: %s is not a folder", flag, *folder)
	}
	*folder, err = filepath.Abs(*folder)
	return err
}
