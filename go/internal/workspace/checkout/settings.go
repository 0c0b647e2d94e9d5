package checkout

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/gg/internal/base/recent"
	"example.com/gg/internal/launch"
)

// remembered holds git's answers about settings, by all that they depend on.
var remembered = recent.Cache[string, []string]{Size: 256}

// setting returns the last value that ask lists, which is called only if the question is new.
func setting(ctx context.Context, question string, ask func(standIn) []string) (value string, found bool) {
	values, known := remembered.Get(question)
	if !known {
		if inStandIn("", func(s standIn) { values = ask(s) }); ctx.Err() == nil {
			remembered.Put(question, values)
		}
	}
	if len(values) == 0 {
		return "", false
	}
	return values[len(values)-1], true
}

// ownSetting looks a key up in the repository's configuration. It follows no include, which could name any file.
func (c *Checkout) ownSetting(ctx context.Context, section, name string) (value string, found bool) {
	text := readSmall(c.Common+"/config") + "\n" + readSmall(c.Own+"/config.worktree") + "\n"
	if !strings.Contains(strings.ToLower(text), name) {
		return "", false
	}
	return setting(ctx, name+"\x00"+text, func(s standIn) []string {
		if os.WriteFile(s.path("theirs"), []byte(text), 0o600) != nil {
			return nil
		}
		return s.git(ctx, s.alone(), "config", "--file", "theirs", "--no-includes", "-z", "--get", section+"."+name)
	})
}

// personalExcludes is core.excludesFile as the person and the system have set it, or else git's default.
func (c *Checkout) personalExcludes(ctx context.Context) string {
	home := os.Getenv("HOME")
	folder := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), home+"/.config") + "/git"
	// The real git directory is named for the sake of includeIf. Its configuration is still the stand-in's.
	env := []string{"GIT_DIR=" + c.Own}
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"} {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	question, mayBeSet := fmt.Sprint(env), false
	for _, path := range []string{home + "/.gitconfig", folder + "/config", os.Getenv("GIT_CONFIG_GLOBAL"), cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig")} {
		version := stampOf(path)
		question, mayBeSet = question+fmt.Sprint(version), mayBeSet || version.size > 0
	}
	if mayBeSet {
		ask := func(s standIn) []string {
			return s.git(ctx, env, "config", "--type=path", "-z", "--get", "core.excludesfile")
		}
		if path, found := setting(ctx, question, ask); found {
			return path
		}
	}
	if !filepath.IsAbs(folder) {
		return ""
	}
	return folder + "/ignore"
}

// ExcludeFiles returns the files whose patterns hold for the whole checkout, for Open. A later one overrides an earlier.
// A path that a program could have chosen counts only if it ends in the workspace or the git directory.
func (c *Checkout) ExcludeFiles(ctx context.Context, workspace string) (paths []string) {
	theirs := func(path string) bool { return launch.Within(path, workspace) || launch.Within(path, c.Common) }
	personal := c.personalExcludes(ctx)
	chosen := from(c.Top, personal)
	if (!filepath.IsAbs(personal) || theirs(personal)) && !theirs(chosen) {
		chosen = ""
	}
	if own, found := c.ownSetting(ctx, "core", "excludesfile"); found {
		if rest, inHome := strings.CutPrefix(own, "~/"); inHome {
			own = os.Getenv("HOME") + "/" + rest
		}
		if resolved := from(c.Top, own); own == "" || own == os.DevNull || theirs(resolved) {
			chosen = resolved
		}
	}
	if chosen != "" {
		paths = append(paths, chosen)
	}
	if exclude := from(c.Common, "info/exclude"); theirs(exclude) {
		paths = append(paths, exclude)
	}
	return paths
}
