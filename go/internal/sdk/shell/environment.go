package shell

import (
	"slices"
	"strings"
)

// inherited are the variables that a command gets from gg's own environment, beside LC_*.
// None may hold a credential. Those of proxies and package indexes can, so registries.go deals with them.
var inherited = []string{
	"PATH", "HOME", "USER", "LOGNAME", "LANG", "LANGUAGE", "TERM", "TZ",
	"GOPATH", "GOROOT", "GOBIN", "GOMODCACHE", "GOTOOLCHAIN",
	"CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN",
	"JAVA_HOME", "MAVEN_HOME", "GRADLE_HOME", "KOTLIN_HOME", "ANDROID_HOME", "SDKMAN_DIR",
	"VIRTUAL_ENV", "PYENV_ROOT", "PYENV_VERSION", "PYTHONPATH", "CONDA_PREFIX",
	"NVM_DIR", "NODE_PATH", "PNPM_HOME", "VOLTA_HOME", "BUN_INSTALL",
	"GEM_HOME", "GEM_PATH", "RBENV_ROOT", "DOTNET_ROOT", "ASDF_DIR", "ASDF_DATA_DIR", "MISE_DATA_DIR",
	"CC", "CXX", "PKG_CONFIG_PATH", "LD_LIBRARY_PATH", "SSL_CERT_FILE", "SSL_CERT_DIR",
	"NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "PIP_CERT", "GIT_SSL_CAINFO", "CARGO_HTTP_CAINFO",
}

func environment(own []string) []string {
	var env []string
	for _, variable := range own {
		if name, _, _ := strings.Cut(variable, "="); slices.Contains(inherited, name) || strings.HasPrefix(name, "LC_") {
			env = append(env, variable)
		}
	}
	return env
}
