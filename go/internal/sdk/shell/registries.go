package shell

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// registryVariables say where packages come from.
var registryVariables = []string{
	"GOPROXY", "GOSUMDB", "GONOSUMDB", "GONOPROXY", "GOPRIVATE", "GOINSECURE",
	"PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_TRUSTED_HOST", "UV_INDEX_URL", "UV_DEFAULT_INDEX",
	"npm_config_registry", "NPM_CONFIG_REGISTRY", "COREPACK_NPM_REGISTRY",
}

var proxyVariables = []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "all_proxy", "no_proxy"}

// keyInURL matches the parts of a URL in which a key is given: its user and its query.
var keyInURL = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(://)[^/\s]*@|\?[^\s,|"']*`) })

// passed returns those of gg's own variables that are set, without their keys.
func passed(names []string) (env []string) {
	for _, name := range names {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+keyInURL().ReplaceAllString(value, "$1"))
		}
	}
	return env
}

// proxyHasKey reports whether commands could not be told the user's proxy.
func proxyHasKey() bool {
	return slices.ContainsFunc(proxyVariables, func(name string) bool { return strings.Contains(os.Getenv(name), "@") })
}

// registryFile is a package manager's settings, of which commands get a copy that has only some keys.
type registryFile struct {
	// variable names the file, and defaults are where it is otherwise.
	variable string
	defaults []string
	keys     string
}

// registrySettings returns the text of each copy, by the variable that is to name it.
func registrySettings(home string) map[string]string {
	config := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	copies := map[string]string{}
	for _, file := range []registryFile{
		{"GOENV", []string{config + "/go/env"}, `GO(PROXY|SUMDB|NOSUMDB|NOPROXY|PRIVATE|INSECURE)`},
		{"npm_config_userconfig", []string{home + "/.npmrc"}, `(@[\w.-]+:)?registry|strict-ssl|ignore-scripts|legacy-peer-deps|save-exact`},
		{"PIP_CONFIG_FILE", []string{config + "/pip/pip.conf", home + "/.pip/pip.conf"}, `(extra[-_])?index[-_]url|trusted[-_]host|cert`},
	} {
		paths := append([]string{os.Getenv(file.variable), os.Getenv(strings.ToUpper(file.variable))}, file.defaults...)
		for _, path := range paths {
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && filepath.IsAbs(path) {
				data, _ := os.ReadFile(path)
				copies[file.variable] = keepKeys(string(data), regexp.MustCompile(`^\s*(\[[\w.]+\]\s*$|(`+file.keys+`)\s*[=:])`))
				break
			}
		}
	}
	return copies
}

// keepKeys keeps the lines that match, with the indented ones that continue them.
func keepKeys(text string, wanted *regexp.Regexp) (kept string) {
	continues := false
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		bare := strings.TrimSpace(line)
		if continues = wanted.MatchString(line) || continues && bare != "" && line[0] <= ' ' && !strings.Contains(keyInURL().ReplaceAllString(bare, ""), "="); continues {
			kept += keyInURL().ReplaceAllString(strings.TrimRight(line, "\r\n"), "$1") + "\n"
		}
	}
	return kept
}
