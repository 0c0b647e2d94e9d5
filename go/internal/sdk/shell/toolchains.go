package shell

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gg/internal/launch"
)

// installations are the variables that name where a toolchain is installed, each with its default below the home directory.
var installations = map[string]string{
	"GOROOT": "", "CARGO_HOME": ".cargo", "RUSTUP_HOME": ".rustup",
	"JAVA_HOME": "", "MAVEN_HOME": "", "GRADLE_HOME": "", "KOTLIN_HOME": "", "ANDROID_HOME": "", "SDKMAN_DIR": "",
	"VIRTUAL_ENV": "", "PYENV_ROOT": "", "CONDA_PREFIX": "", "NVM_DIR": "", "PNPM_HOME": "", "VOLTA_HOME": "", "BUN_INSTALL": "",
	"GEM_HOME": "", "RBENV_ROOT": "", "DOTNET_ROOT": "", "ASDF_DIR": "", "ASDF_DATA_DIR": "", "MISE_DATA_DIR": "",
}

// searchPaths are the variables that list files and folders for tools to read.
var searchPaths = []string{
	"PATH", "GOMODCACHE", "PYTHONPATH", "NODE_PATH", "GEM_PATH", "PKG_CONFIG_PATH", "LD_LIBRARY_PATH", "SSL_CERT_FILE", "SSL_CERT_DIR",
	"NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "PIP_CERT", "GIT_SSL_CAINFO", "CARGO_HTTP_CAINFO",
}

// signsOfInstallation are what stands beside the bin folder of a toolchain, and not beside a mere folder of scripts.
var signsOfInstallation = []string{"lib", "libexec", "pkg", "versions", "installs", "pyvenv.cfg"}

// signsOfToolchain show that all of an installation is a toolchain's, or its manager's. Any other may be a project
// that has a bin folder, so only forTools of it is read.
var (
	signsOfToolchain = []string{"pyvenv.cfg", "conda-meta", "pkg/tool", "lib/jvm.cfg", "boot", "shims", "Cellar"}
	forTools         = []string{"bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"}
)

// inLocal is what toolchains keep in ~/.local, where other programs keep private data.
var inLocal = []string{"lib", "include", "pipx", "share/pipx", "share/uv/python", "share/uv/tools", "share/mise/installs"}

// toolchains lists what the tools on PATH need to read.
func (p *policy) toolchains(home string) (paths []string) {
	for _, name := range searchPaths {
		paths = append(paths, absolute(os.Getenv(name))...)
	}
	for _, root := range absolute(cmp.Or(os.Getenv("GOPATH"), filepath.Join(home, "go"))) {
		paths = append(paths, filepath.Join(root, "pkg", "mod"))
	}
	var roots []string
	for name, inHome := range installations {
		if root := os.Getenv(name); root == "" && inHome != "" {
			roots = append(roots, absolute(filepath.Join(home, inHome))...)
		} else {
			roots = append(roots, absolute(root)...)
		}
	}
	named := p.trusted(roots)
	for _, dir := range p.fixed(absolute(os.Getenv("PATH"))) {
		if withinAny(dir, p.Read) {
			continue
		}
		roots = append(roots, installationOf(dir)...)
		// A tool is often a link into its own installation.
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if entry.Type()&os.ModeSymlink == 0 {
				continue
			}
			for _, tool := range p.trusted([]string{filepath.Join(dir, entry.Name())}) {
				if info, err := os.Stat(tool); err == nil && !info.IsDir() && info.Mode()&0o111 != 0 {
					paths, roots = append(paths, tool), append(roots, installationOf(filepath.Dir(tool))...)
				}
			}
		}
	}
	for _, root := range slices.Compact(slices.Sorted(slices.Values(p.trusted(roots)))) {
		paths = append(paths, contents(root, home, slices.Contains(named, root))...)
	}
	return paths
}

// absolute splits a list of paths, and keeps those that mean the same in any folder.
func absolute(list string) []string {
	return slices.DeleteFunc(filepath.SplitList(list), func(path string) bool { return !filepath.IsAbs(path) })
}

// installationOf returns the toolchain that a folder of programs belongs to, if there is one.
func installationOf(dir string) []string {
	root := filepath.Dir(dir)
	if slices.Contains([]string{"bin", "sbin", "shims", "condabin"}, filepath.Base(dir)) &&
		slices.ContainsFunc(signsOfInstallation, func(name string) bool { return exists(filepath.Join(root, name)) }) {
		return []string{root}
	}
	return nil
}

// contents lists an installation, less the hidden and credentials files at its top, where package managers keep their keys.
func contents(root, home string, named bool) (paths []string) {
	var names []string
	switch {
	case root == filepath.Join(home, ".local"):
		names = inLocal
	case launch.Within(home, root) || launch.Within(realPath(os.TempDir()), root):
	case !named && !slices.ContainsFunc(signsOfToolchain, func(name string) bool { return exists(filepath.Join(root, name)) }):
		names = forTools
	default:
		entries, _ := os.ReadDir(root)
		for _, entry := range entries {
			if name := entry.Name(); !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "credentials") {
				names = append(names, name)
			}
		}
	}
	for _, name := range names {
		paths = append(paths, filepath.Join(root, name))
	}
	return paths
}
