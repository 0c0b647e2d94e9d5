package shell

import (
	"path/filepath"
	"slices"
	"strings"
)

// inherited are the variables that a command gets from gg's own environment, beside LC_*.
// None may hold a credential, which rules out proxies and package indexes: their URLs can.
var inherited = []string{
	"PATH", "HOME", "USER", "LOGNAME", "LANG", "LANGUAGE", "TERM", "TZ",
	"GOPATH", "GOROOT", "GOBIN", "GOMODCACHE", "GOTOOLCHAIN",
	"CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN",
	"JAVA_HOME", "MAVEN_HOME", "GRADLE_HOME", "KOTLIN_HOME", "ANDROID_HOME", "SDKMAN_DIR",
	"VIRTUAL_ENV", "PYENV_ROOT", "PYENV_VERSION", "PYTHONPATH", "CONDA_PREFIX",
	"NVM_DIR", "NODE_PATH", "PNPM_HOME", "VOLTA_HOME", "BUN_INSTALL",
	"GEM_HOME", "GEM_PATH", "RBENV_ROOT", "DOTNET_ROOT", "ASDF_DIR", "ASDF_DATA_DIR", "MISE_DATA_DIR",
	"CC", "CXX", "PKG_CONFIG_PATH", "LD_LIBRARY_PATH", "SSL_CERT_FILE", "SSL_CERT_DIR",
}

func environment(own []string, tempDir string) []string {
	var env []string
	for _, variable := range own {
		if name, _, _ := strings.Cut(variable, "="); slices.Contains(inherited, name) || strings.HasPrefix(name, "LC_") {
			env = append(env, variable)
		}
	}
	if tempDir != "" {
		env = append(env, "TMPDIR="+tempDir)
	}
	return env
}

// caches are the variables that move a tool's cache out of the home directory. Go, pip, uv and most others follow the first.
var caches = [][2]string{{"XDG_CACHE_HOME", ""}, {"npm_config_cache", "npm"}, {"YARN_CACHE_FOLDER", "yarn"}, {"CCACHE_DIR", "ccache"}}

func cacheVariables(tempDir string) (env []string) {
	if tempDir == "" {
		return nil
	}
	for _, cache := range caches {
		env = append(env, cache[0]+"="+filepath.Join(tempDir, "cache", cache[1]))
	}
	return env
}
