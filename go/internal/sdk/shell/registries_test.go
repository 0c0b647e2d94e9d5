package shell_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func zipped(t *testing.T, files map[string]string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range files {
		file, err := archive.Create(name)
		require.NoError(t, err)
		fmt.Fprint(file, text)
	}
	require.NoError(t, archive.Close())
	return data.String()
}

func tarred(t *testing.T, files map[string]string) string {
	var data bytes.Buffer
	packed := gzip.NewWriter(&data)
	archive := tar.NewWriter(packed)
	for name, text := range files {
		require.NoError(t, archive.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(text))}))
		fmt.Fprint(archive, text)
	}
	require.NoError(t, archive.Close())
	require.NoError(t, packed.Close())
	return data.String()
}

// registry serves one package, dep, in the way of each language. ROOT stands for its own address.
func registry(t *testing.T) string {
	const goMod, manifest = "module example.test/dep\n", `{"name": "dep", "version": "1.0.0"`
	crate := tarred(t, map[string]string{"dep-1.0.0/Cargo.toml": "[package]\nname = 'dep'\nversion = '1.0.0'\n", "dep-1.0.0/src/lib.rs": "// from the registry\n"})
	pages := map[string]string{
		"/go/example.test/dep/@v/list":        "v1.0.0\n",
		"/go/example.test/dep/@v/v1.0.0.info": `{"Version": "v1.0.0"}`,
		"/go/example.test/dep/@v/v1.0.0.mod":  goMod,
		"/go/example.test/dep/@v/v1.0.0.zip":  zipped(t, map[string]string{"example.test/dep@v1.0.0/go.mod": goMod, "example.test/dep@v1.0.0/dep.go": "package dep // from the registry\n"}),
		"/pip/dep/":                           `<!DOCTYPE html><a href="ROOT/dep-1.0-py3-none-any.whl">dep-1.0-py3-none-any.whl</a>`,
		"/dep-1.0-py3-none-any.whl": zipped(t, map[string]string{
			"dep.py": "print('from the registry')", "dep-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: dep\nVersion: 1.0\n",
			"dep-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n", "dep-1.0.dist-info/RECORD": "",
		}),
		"/npm/dep":           `{"name": "dep", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": ` + manifest + `, "dist": {"tarball": "ROOT/dep.tgz"}}}}`,
		"/dep.tgz":           tarred(t, map[string]string{"package/package.json": manifest + "}", "package/index.js": "console.log('from the registry')"}),
		"/cargo/config.json": `{"dl": "ROOT/crates"}`,
		"/cargo/3/d/dep":     fmt.Sprintf(`{"name": "dep", "vers": "1.0.0", "deps": [], "features": {}, "yanked": false, "cksum": "%x"}`, sha256.Sum256([]byte(crate))),

		"/crates/dep/1.0.0/download": crate,
	}
	server, _ := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, found := pages[r.URL.Path]
		if !found {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, strings.Replace(page, "ROOT/", "http://"+r.Host+"/", 1))
	}))
	return server.URL
}

func TestADependencyIsAddedWithOneAllowedHost(t *testing.T) {
	root := registry(t)
	for _, c := range []struct{ tool, variable, below, settings, add, use string }{
		{
			"go", "TEST_GO", "bin", `mkdir -p ~/.config/go; printf 'GOPROXY=ROOT/go\nGOSUMDB=off\n' >~/.config/go/env`,
			"echo module it >go.mod; go get example.test/dep", "cat $(go list -f '{{.Dir}}' example.test/dep)/dep.go",
		},
		{
			"pip", "TEST_PYTHON", "", `mkdir -p ~/.config/pip; printf '[global]\nindex-url = ROOT/pip\ntrusted-host = other.test\n' >~/.config/pip/pip.conf`,
			"python3.14 -m pip install --retries 0 dep", "python3.14 -c 'import dep'",
		},
		{"npm", "TEST_NODE", "", `echo registry=ROOT/npm/ >~/.npmrc`, "echo {} >package.json; npm install --fetch-retries 0 dep", `node -e 'require("dep")'`},
		{
			"cargo", "TEST_CARGO", "", `mkdir -p ~/.cargo; printf '[source.crates-io]\nreplace-with = "own"\n[registries.own]\nindex = "sparse+ROOT/cargo/"\n' >~/.cargo/config.toml`,
			"export CARGO_NET_RETRY=0; test -e Cargo.toml || cargo init -q --name it --vcs none; cargo add --registry own dep && cargo fetch",
			"cargo fetch --offline; cat ~/.cargo/registry/src/*/dep-1.0.0/src/lib.rs",
		},
	} {
		t.Run(c.tool, func(t *testing.T) {
			m := newMachine(t)
			path, err := filepath.EvalSymlinks(filepath.Join(os.Getenv("TEST_SRCDIR"), os.Getenv(c.variable)))
			require.NoError(t, err)
			t.Setenv("PATH", filepath.Join(filepath.Dir(path), c.below)+":/usr/bin:/bin")
			m.options.Confinement.AllowHosts = []string{"127.0.0.1"}

			m.person(strings.ReplaceAll(c.settings, "ROOT", "http://other.test"))
			assert.Contains(t, m.fails(c.add), "gg refused a connection to other.test")

			m.person(strings.ReplaceAll(c.settings, "ROOT", root))
			m.works(c.add)
			m.options.Confinement.AllowHosts = nil
			assert.Contains(t, m.works(c.use), "from the registry")
			assert.Empty(t, m.person("cd; ls -d go .npm .local .cargo/registry .cache/go-build .cache/pip 2>/dev/null || true"))
		})
	}
}
