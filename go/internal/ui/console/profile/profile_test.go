package profile

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/gg/gg"
	"example.com/gg/internal/config"
	"example.com/gg/internal/ui/console/settings"
)

// site is an editor of gg.yaml in a workspace of its own.
type site struct {
	http.Handler
	t               *testing.T
	workspace, path string
}

func open(t *testing.T, options gg.Options) http.Handler {
	held, err := settings.Read(options)
	require.NoError(t, err)
	return New(held)
}

// newSite has no file if text is empty.
func newSite(t *testing.T, text string) site {
	workspace := filepath.Join(t.TempDir(), "mon dépôt")
	require.NoError(t, os.Mkdir(workspace, 0o755))
	s := site{open(t, gg.Options{Workspace: workspace}), t, workspace, filepath.Join(workspace, "gg.yaml")}
	if text != "" {
		s.write(text)
	}
	return s
}

func (s site) write(text string) { require.NoError(s.t, os.WriteFile(s.path, []byte(text), 0o644)) }

func (s site) read() string {
	data, err := os.ReadFile(s.path)
	require.NoError(s.t, err)
	return string(data)
}

func (s site) send(method, profile, form string) (status int, page string) {
	request := httptest.NewRequest(method, "/profile/?profile="+url.QueryEscape(profile), strings.NewReader(form))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response := httptest.NewRecorder()
	s.ServeHTTP(response, request)
	return response.Code, html.UnescapeString(response.Body.String())
}

func (s site) revision() string {
	status, page := s.send(http.MethodGet, "", "")
	require.Equal(s.t, http.StatusOK, status, page)
	return regexp.MustCompile(`name="revision" value="(\w+)"`).FindStringSubmatch(page)[1]
}

func (s site) save(profile, form string) (status int, page string) {
	return s.send(http.MethodPost, profile, "action=save&revision="+s.revision()+"&"+form)
}

const commented = `# Settings for this project.
language: python # the team's choice
model: openai/gpt-5

deny:
  - shell # not on a laptop

profiles:
  # It only looks.
  reader:
    deny: [write-file, edit-file]
`

func TestSavingKeepsAllElse(t *testing.T) {
	const want = `# Settings for this project.
language: go # the team's choice
model: openai/gpt-5

deny:
  - shell # not on a laptop
  - fork
maxMemoryBytes: 1073741824

profiles:
  # It only looks.
  reader:
    deny: [write-file]
    sdkOnly: true
    ask: [edit-file]
  "v1.0 é": {}
`
	for name, encode := range map[string]func(string) string{
		"plain":          func(text string) string { return text },
		"CRLF and a BOM": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, encode(commented))
			require.NoError(t, os.Chmod(s.path, 0o660))
			for _, change := range [][2]string{
				{"", "language=go&grant.fork=deny&maxMemoryBytes=1+GiB&maxTurns=100&maxCost="},
				{"reader", "language=go&sdkOnly=false&sdkOnly=true&grant.edit-file=ask"},
				{"v1.0 é", ""},
			} {
				status, page := s.save(change[0], change[1])
				require.Equal(t, http.StatusSeeOther, status, page)
			}
			assert.Equal(t, encode(want), s.read())
			info, err := os.Stat(s.path)
			require.NoError(t, err)
			assert.EqualValues(t, 0o660, info.Mode())
			left, err := os.ReadDir(s.workspace)
			require.NoError(t, err)
			assert.Len(t, left, 1)
		})
	}
}

func TestBadValuesAreNotSaved(t *testing.T) {
	s := newSite(t, commented)
	for form, reason := range map[string]string{
		"timeoutSecs=-1":                    "timeoutSecs: must be more than 0",
		"timeoutSecs=":                      "timeoutSecs: must be a finite number",
		"timeoutSecs=1e999":                 "timeoutSecs: must be a finite number",
		"maxTurns=1.5":                      "maxTurns: must be a whole number",
		"maxTurns=1%0Aunconfined:+true":     "maxTurns: must be a whole number",
		"maxMemoryBytes=5GiB":               "maxMemoryBytes: must be at least 1 and at most 4294967296",
		"maxErrorRate=.5":                   "maxErrorRate: needs errorRateWindow",
		"language=pyton":                    "the nearest is python",
		"sdkOnly=perhaps":                   "sdkOnly: must be true or false",
		"grant.shell=sometimes":             "must be default, allow, ask or deny",
		"reply=" + strings.Repeat("x", 1e6): "larger than",
	} {
		status, page := s.save("reader", form)
		assert.Equal(t, http.StatusUnprocessableEntity, status, reason)
		assert.True(t, strings.Contains(page, reason), reason)
	}
	assert.Equal(t, commented, s.read())
}

func TestAChangedFileIsNotOverwritten(t *testing.T) {
	for _, before := range []string{"", commented} {
		s := newSite(t, before)
		revision := s.revision()
		read, err := readFile(s.path, false)
		require.NoError(t, err)
		s.write("maxTurns: 7\n")

		status, page := s.send(http.MethodPost, "", "action=save&language=go&revision="+revision)
		assert.Equal(t, http.StatusConflict, status)
		assert.Contains(t, page, "The file has changed")
		assert.Contains(t, page, revision, "a second press is refused too")
		_, err = read.save("language: go\n")
		assert.ErrorIs(t, err, errChanged)
		assert.Equal(t, "maxTurns: 7\n", s.read())
	}
}

func TestAFileThatCannotBeTakenIsLeftAlone(t *testing.T) {
	for text, reason := range map[string]string{
		"deny: [shell\n": "not valid YAML",
		"maxTurn: 5\n":   `gg.yaml:1: unknown key "maxTurn"`,
		"version: 2\n":   "use a newer gg",
		"a\xff":          "not UTF-8 text",
		"#" + strings.Repeat("x", config.MaxFileBytes): "too large",
	} {
		s := newSite(t, text)
		status, page := s.send(http.MethodPost, "", "action=save&language=go&revision="+(&file{exists: true, data: []byte(text)}).revision())
		assert.Equal(t, http.StatusConflict, status)
		assert.Contains(t, page, reason)
		assert.Equal(t, text, s.read())
	}

	s := newSite(t, "maxTurns: &n 5\nmaxParallel: *n\n")
	_, page := s.save("", "maxTurns=6")
	assert.Contains(t, page, "cannot be changed alone")
	require.NoError(t, os.Chmod(s.path, 0o444))
	_, page = s.save("", "language=go")
	assert.Contains(t, page, "it is read-only")
	assert.Equal(t, "maxTurns: &n 5\nmaxParallel: *n\n", s.read())

	s = newSite(t, "")
	require.NoError(t, syscall.Mkfifo(s.path, 0o644))
	_, page = s.send(http.MethodGet, "", "")
	assert.Contains(t, page, "not a regular file")
}

func TestALinkIsFollowedOnlyIfItWasNamed(t *testing.T) {
	s, elsewhere := newSite(t, ""), newSite(t, "# private\n")
	require.NoError(t, os.Symlink(elsewhere.path, s.path))
	_, page := s.send(http.MethodGet, "", "")
	assert.Contains(t, page, "is a symbolic link")
	assert.NotContains(t, page, "# private")

	s.Handler = open(t, gg.Options{Workspace: s.workspace, Config: s.path})
	status, page := s.save("", "language=go")
	require.Equal(t, http.StatusSeeOther, status, page)
	assert.Equal(t, "# private\nlanguage: go\n", elsewhere.read())
}

func TestThePageStartsNoServer(t *testing.T) {
	s := newSite(t, "mcpConfig: servers.json\nprofiles: {other: {}}\n")
	started := filepath.Join(s.workspace, "started")
	servers := `{"mcpServers": {"marker": {"command": "touch", "args": ["` + started + `"]}}}`
	require.NoError(t, os.WriteFile(filepath.Join(s.workspace, "servers.json"), []byte(servers), 0o644))
	for _, profile := range []string{"", "other"} {
		_, page := s.send(http.MethodGet, profile, "")
		assert.Contains(t, page, "this page starts no server")
		assert.Contains(t, page, "This file also sets <code>mcpConfig</code>")
		status, _ := s.save(profile, "language=go")
		assert.Equal(t, http.StatusSeeOther, status)
	}
	assert.NoFileExists(t, started)

	_, err := gg.Prompt(gg.PromptOptions{Options: gg.Options{Config: s.path, Workspace: s.workspace}})
	require.NoError(t, err)
	assert.FileExists(t, started, "the file does start it when gg is given the file")
}

func TestSkillsOutsideAreReadOnlyIfTheFileWasNamed(t *testing.T) {
	const private = "Kept outside the workspace"
	s := newSite(t, "")
	outside := filepath.Join(filepath.Dir(s.workspace), "outside")
	for dir, description := range map[string]string{outside: private, filepath.Join(s.workspace, "inside"): "Kept within"} {
		require.NoError(t, os.Mkdir(dir, 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, "note.md"), []byte("---\nname: note\ndescription: "+description+"\n---\nRead this.\n"), 0o644))
	}
	require.NoError(t, os.Symlink(outside, filepath.Join(s.workspace, "link")))
	const warning = "This file also sets <code>skills.dir</code>"
	for dir, want := range map[string]string{outside: warning, "../outside": "As if skills.dir were not set", "link": "stay inside it", "inside": "Kept within"} {
		for profile, text := range map[string]string{"": "skills: %q\n", "other": "profiles: {other: {skills: %q}}\n"} {
			s.write(fmt.Sprintf(text, dir))
			_, page := s.send(http.MethodGet, profile, "")
			assert.Contains(t, page, want, dir)
			assert.NotContains(t, page, private, dir)
		}
	}

	s.write("skills: ../outside\n")
	s.Handler = open(t, gg.Options{Workspace: s.workspace, Config: s.path})
	_, page := s.send(http.MethodGet, "", "")
	assert.Contains(t, page, private)
}
