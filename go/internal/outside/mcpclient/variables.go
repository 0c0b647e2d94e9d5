package mcpclient

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// minSecret is the length from which a value is kept out of messages. A shorter one would strike out common words.
const minSecret = 8

// variable matches ${NAME} or ${KIND:NAME}, either with :-DEFAULT, or else $NAME.
var variable = regexp.MustCompile(`\$\{(?:(env|input|config|command):)?([\w/][\w.-]*)(:-[^}]*)?\}|\$([A-Za-z_]\w*)`)

// expandAll puts each variable's value in its place, and notes what may be secret.
func (e *entry) expandAll(from origin) {
	expand := func(text string) string {
		if from.literal {
			return text
		}
		return variable.ReplaceAllStringFunc(text, func(use string) string { return e.valueOf(use, from) })
	}
	for _, text := range []*string{&e.Command, &e.Cwd, &e.URL, &e.OAuth.ClientID, &e.OAuth.ClientSecret} {
		*text = expand(*text)
	}
	for i, arg := range e.Args {
		e.Args[i] = expand(arg)
	}
	for _, values := range []values{e.Env, e.Headers} {
		for name, value := range values {
			values[name] = expand(value)
			e.secrets = append(e.secrets, values[name])
		}
	}
	e.secrets = slices.DeleteFunc(append(e.secrets, e.URL, e.OAuth.ClientSecret), func(secret string) bool { return len(secret) < minSecret })
	slices.SortFunc(e.secrets, func(a, b string) int { return len(b) - len(a) })
}

func (e *entry) valueOf(use string, from origin) string {
	parts := variable.FindStringSubmatch(use)
	kind, name, fallback, bare := parts[1], parts[2], parts[3], parts[4]
	editors := map[string]string{
		"workspaceFolder": from.project, "workspaceFolderBasename": filepath.Base(from.project),
		"userHome": os.Getenv("HOME"), "pathSeparator": "/", "/": "/",
	}
	value, set := os.LookupEnv(name + bare)
	switch {
	case bare != "" && !(from.gemini && set), kind == "" && strings.ContainsAny(name, ".-"):
		return use // it may be meant for a shell
	case kind == "" && editors[name] != "":
		return editors[name]
	case kind != "" && kind != "env":
		e.unset = errors.Join(e.unset, fmt.Errorf("it uses %s, which only VS Code can fill in: write ${env:NAME} there", use))
		return ""
	case !set && fallback == "":
		e.unset = errors.Join(e.unset, fmt.Errorf("it uses the variable %s, which is not set", name))
	}
	e.secrets = append(e.secrets, value)
	return cmp.Or(value, strings.TrimPrefix(fallback, ":-"))
}
