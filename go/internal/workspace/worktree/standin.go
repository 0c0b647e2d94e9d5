package worktree

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// harmless are the repository's own settings that gg's git obeys. None names a command.
var harmless = []string{
	"core.repositoryformatversion", "extensions.objectformat", "extensions.refstorage",
	"core.filemode", "core.symlinks", "core.ignorecase", "core.precomposeunicode", "core.sharedrepository", "core.logallrefupdates",
	"core.autocrlf", "core.eol", "core.safecrlf", "core.excludesfile", "core.attributesfile",
	"core.sparsecheckout", "core.sparsecheckoutcone", "index.sparse", "lfs.storage",
	"merge.conflictstyle", "merge.renames", "merge.renormalize", "i18n.commitencoding", "user.name", "user.email",
}

// standIn is the repository's common git directory as gg's git sees it. A program can rewrite the real configuration
// at any moment, so checking it would not do: git is given a private folder with a link to all else.
type standIn struct {
	common string
	config string
	// format is the part of config that says how the repository is stored.
	format string
}

// newStandIn copies the harmless settings.
func newStandIn(ctx context.Context, g git, common string) (*standIn, error) {
	fields, err := g.list(ctx, "config", "--list", "--show-scope", "-z")
	if err != nil {
		return nil, err
	}
	config := lfsSetting(common)
	var format string
	for entry := range slices.Chunk(fields, 2) {
		if len(entry) < 2 || entry[0] != "local" && entry[0] != "worktree" {
			continue
		}
		key, value, hasValue := strings.Cut(entry[1], "\n")
		if !hasValue {
			value = "true"
		}
		section, name, _ := strings.Cut(key, ".")
		if dot := strings.LastIndex(name, "."); section == "filter" && dot >= 0 {
			// Git then fails on such a file. Passing it unfiltered could commit what was to be encrypted.
			config += fmt.Sprintf("[filter %s]\nrequired = true\n", quote(name[:dot]))
		} else if slices.Contains(harmless, key) {
			setting := fmt.Sprintf("[%s]\n%s = %s\n", section, name, quote(value))
			if config += setting; section == "extensions" || name == "repositoryformatversion" {
				format += setting
			}
		}
	}
	return &standIn{common: common, config: config, format: format}, nil
}

// lfsSetting keeps Git LFS from storing its objects in a folder that will not last.
func lfsSetting(common string) string {
	return "[lfs]\nstorage = " + quote(filepath.Join(common, "lfs")) + "\n"
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(text) + `"`
}

// fill makes the stand-in in an empty folder.
func (s *standIn) fill(dir string) error {
	entries, err := os.ReadDir(s.common)
	for _, entry := range entries {
		if name := entry.Name(); !slices.Contains([]string{"config", "config.lock", "config.worktree", "hooks"}, name) {
			err = errors.Join(err, os.Symlink(filepath.Join(s.common, name), filepath.Join(dir, name)))
		}
	}
	return errors.Join(err, os.WriteFile(filepath.Join(dir, "config"), []byte(s.config), 0o600))
}
