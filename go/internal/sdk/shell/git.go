package shell

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/workspace/checkout"
)

// repository returns the folder that git writes for the repository around workspace, or "", and the files above
// workspace that git reads. A repository of the whole home directory is not the workspace's.
func repository(workspace, home string) (gitDir string, files []string) {
	c := checkout.Around(workspace, home)
	if c == nil {
		return "", nil
	}
	for dir := workspace; dir != c.Top; {
		dir = filepath.Dir(dir)
		for _, name := range []string{".git", ".gitignore", ".gitattributes"} {
			if info, err := os.Lstat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
				files = append(files, filepath.Join(dir, name))
			}
		}
	}
	return c.Common, files
}

// gitPatterns are the person's files that git warns about when it cannot read them.
func gitPatterns(home string) []string {
	return []string{home + "/.config/git/ignore", home + "/.config/git/attributes"}
}

// carriedSettings are the person's git settings that a commit needs. The others may hold keys, or name files out of reach.
const carriedSettings = `^(user\.(name|email)|init\.defaultbranch|core\.(autocrlf|eol)|pull\.(rebase|ff)|safe\.directory)$`

// gitConfig returns the file that stands in for the person's global git configuration, or "" if they allowed the real one.
func (p *policy) gitConfig(ctx context.Context, options Options) string {
	if p.reads(realPath(os.Getenv("HOME") + "/.gitconfig")) {
		return ""
	}
	temp := realPath(options.TempDir)
	if !withinAny(temp, p.Write) {
		return os.DevNull
	}
	path := filepath.Join(temp, "gitconfig")
	// An earlier process of the run may have made it. If it cannot be made, git asks for a name.
	if file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_, _ = file.WriteString(p.globalSettings(ctx, options.Dir))
		_ = file.Close()
	}
	return path
}

// globalSettings asks git for carriedSettings as they hold in dir, and spells them as a configuration file.
func (p *policy) globalSettings(ctx context.Context, dir string) string {
	var candidates []string
	for _, folder := range absolute(os.Getenv("PATH")) {
		candidates = append(candidates, filepath.Join(folder, "git"))
	}
	gits := p.fixed(candidates)
	if len(gits) == 0 {
		return ""
	}
	env := environment(os.Environ(), "")
	for _, name := range []string{"XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"} {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	var listed bytes.Buffer
	_, _ = launch.Run(context.WithoutCancel(ctx), launch.Command{
		Path: gits[0], Args: []string{"config", "--global", "--includes", "--null", "--get-regexp", carriedSettings},
		Dir: dir, Env: env, Stdout: &listed, Timeout: 5 * time.Second,
	})
	var text strings.Builder
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for entry := range strings.SplitSeq(listed.String(), "\x00") {
		if key, value, ok := strings.Cut(entry, "\n"); ok {
			section, name, _ := strings.Cut(key, ".")
			fmt.Fprintf(&text, "[%s]\n\t%s = \"%s\"\n", section, name, escape.Replace(value))
		}
	}
	return text.String()
}
