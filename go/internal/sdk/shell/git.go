package shell

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/workspace/checkout"
)

// repository returns the folder that git writes for the repository around workspace, or "", and the files above
// workspace that git reads. A repository of the whole home directory is not the workspace's.
//
// seen are the rest of the checkout, and the marks of its other worktrees. If git found them gone, `git commit -a` would
// delete those files and `git worktree prune` would forget those worktrees.
func repository(workspace, home string) (gitDir string, files, seen []string) {
	c := checkout.Around(workspace, home)
	if c == nil {
		return "", nil, nil
	}
	for dir := workspace; dir != c.Top; {
		dir = filepath.Dir(dir)
		for _, name := range []string{".git", ".gitignore", ".gitattributes"} {
			if info, err := os.Lstat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
				files = append(files, filepath.Join(dir, name))
			}
		}
	}
	if workspace != c.Top {
		seen = append(seen, c.Top)
	}
	return c.Common, files, append(seen, c.Worktrees()...)
}

// The user's git settings that commands get, and those among them that they do not. Signing needs a key, and the others
// start programs that wait for a person or hold a credential.
const (
	carriedSettings = `^(user\.(name|email|useconfigonly)$|url\..*\.insteadof$|(add|advice|alias|am|apply|author|blame|branch|checkout|clean|clone|` +
		`color|column|commit|committer|core|diff|feature|fetch|filter|format|gc|grep|i18n|index|init|log|merge|notes|pretty|protocol|pull|push|` +
		`rebase|rerere|safe|stash|status|submodule|tag|versionsort|worktree)\.)`
	withheldSettings = `(?i)^(core\.(askpass|editor|fsmonitor|gitproxy|pager|sshcommand)|\w+\.(gpgsign|forcesignannotated|pushoption))\n|` +
		`://[^/\s]*@|token|passw|secret|authorization|bearer|credential|api.?key|\s(-u|--user)\s+\S+:\S|\b(gh[pousr]_|github_pat_|glpat-|sk-)\w`
)

// settingsWithPaths name files that git reads.
var settingsWithPaths = []string{"core.excludesfile", "core.attributesfile", "core.hookspath", "commit.template", "init.templatedir"}

// globalSettings asks git for carriedSettings as they hold in dir. It returns them as a configuration file, with the files that they name.
func (p *policy) globalSettings(ctx context.Context, dir string) (text string, files []string) {
	var candidates []string
	for _, folder := range absolute(os.Getenv("PATH")) {
		candidates = append(candidates, filepath.Join(folder, "git"))
	}
	gits := p.fixed(candidates)
	if len(gits) == 0 {
		return "", nil
	}
	var listed bytes.Buffer
	_, _ = launch.Run(context.WithoutCancel(ctx), launch.Command{
		// With --global, git would read only one of the user's two files.
		Path: gits[0], Args: []string{"config", "--show-scope", "--includes", "--null", "--get-regexp", carriedSettings},
		Dir: dir, Env: append(environment(os.Environ()), passed([]string{"XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"})...), Stdout: &listed, Timeout: 5 * time.Second,
	})
	home := os.Getenv("HOME")
	own := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), home+"/.config")
	entries := []string{"core.excludesfile\n" + own + "/git/ignore", "core.attributesfile\n" + own + "/git/attributes"}
	// The system's settings come before these, and may name other files.
	for pair := range slices.Chunk(strings.Split(listed.String(), "\x00"), 2) {
		if len(pair) == 2 && (pair[0] == "global" || pair[0] == "system" && strings.HasSuffix(strings.SplitN(pair[1], "\n", 2)[0], "file")) {
			entries = append(entries, pair[1])
		}
	}
	withheld, escape := regexp.MustCompile(withheldSettings), strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for _, entry := range entries {
		key, value, valued := strings.Cut(entry, "\n")
		section, rest, _ := strings.Cut(key, ".")
		if !valued {
			value = "true"
		}
		if slices.Contains(settingsWithPaths, key) {
			if below, inHome := strings.CutPrefix(value, "~/"); inHome {
				value = filepath.Join(home, below)
			}
			files = append(files, absolute(value)...)
		} else if section == "filter" && withheld.MatchString(value) {
			value = "false" // so that a file cannot pass unfiltered
			text += fmt.Sprintf("[filter \"%s\"]\n\trequired = true\n", escape.Replace(rest[:max(strings.LastIndexByte(rest, '.'), 0)]))
		} else if section != "filter" && withheld.MatchString(key+"\n"+value) {
			continue
		}
		if dot := strings.LastIndexByte(rest, '.'); dot >= 0 {
			section, rest = fmt.Sprintf(`%s "%s"`, section, escape.Replace(rest[:dot])), rest[dot+1:]
		}
		text += fmt.Sprintf("[%s]\n\t%s = \"%s\"\n", section, rest, escape.Replace(value))
	}
	return text, files
}
