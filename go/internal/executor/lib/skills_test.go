package lib

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sdk/skills"
)

var onlySkills = operation.Grants{Capabilities: []operation.Capability{operation.Skills}}

func arm(t *testing.T, id string) *language.Registered {
	found, err := registry.Lookup(id)
	require.NoError(t, err)
	return found
}

func named(name string) string {
	return "---\nname: " + name + "\ndescription: About it.\n---\nThe body.\n"
}

// shelved returns a workspace with these files as its skills.
func shelved(t *testing.T, files map[string]string) string {
	workspace := t.TempDir()
	for name, text := range files {
		path := filepath.Join(workspace, defaultSkills, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return workspace
}

func TestSkillsAsPeopleSaveThemAreTheSame(t *testing.T) {
	const page = "---\nname: résumé\ndescription: >\n  Lays out\n  a page.\nlicense: MIT\nmetadata: {tags: [a]}\n---\n\nOne.\n\n---\nTwo.\n"
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	for how, save := range map[string]func(string) string{
		"clean":   func(text string) string { return text },
		"Notepad": func(text string) string { return "\uFEFF" + crlf(text) },
		"PowerShell": func(text string) string {
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(text))
			return wide
		},
		"untidy": strings.NewReplacer("---\nname", "\n--- \nName", "é", "e\u0301", "Two.\n", "Two.\n\n \n").Replace,
	} {
		set, err := ReadSkills(config.Skills{}, shelved(t, map[string]string{
			"My CV/SKILL.MD": save(page), "My CV/Skill.PY": save("a\nb\n"), "My CV/skill.ts": "other", "My CV/on-use.py": save("c\n"),
			"My CV/skill.json": "{}", ".hidden/skill.md": "", "README.md": "", "desktop.ini": "",
		}), arm(t, "python"), onlySkills)
		require.NoError(t, err, how)
		assert.Equal(t, &skills.Set{Skills: []skills.Skill{{
			Name: "résumé", Description: "Lays out a page.", Body: "One.\n\n---\nTwo.",
			Module: "a\nb\n", Extension: ".py", OnUse: "c\n", Folder: ".gg/skills/My CV",
		}}}, set, how)
	}
}

func TestASkillWithAProblemIsLeftOutAndNamedByFileAndLine(t *testing.T) {
	workspace := shelved(t, map[string]string{
		"a.md": named("same"), "b.md": "\n" + named("same"), "bare.md": "# Title", "open.md": "---\nname: open\n", "empty.md": "",
		"yaml.md": "---\nname: yaml\ndescription: \"Use\" when\n---\n", "half.md": "---\nname: [half]\n---\n",
		"twice.md": "---\nname: x\nname: y\ndescription:\n---\n", "long.md": named(strings.Repeat("n", 129)),
		"huge.md": named("huge") + strings.Repeat("b", maxFileBytes), "latin.md": named("caf\xe9"),
		"blank/skill.md": named("blank"), "blank/skill.py": "a", "blank/skill.ts": " \n",
		"foreign/skill.md": named("foreign"), "foreign/skill.ts": "a", "foreign/on-use.rb": "a",
		"none/notes.md": "", "two/skill.md": named("two"), "two/SKILL.md": named("two"),
	})
	require.NoError(t, syscall.Mkfifo(filepath.Join(workspace, defaultSkills, "pipe.md"), 0o600))
	set, err := ReadSkills(config.Skills{}, workspace, arm(t, "python"), onlySkills)
	require.NoError(t, err)
	assert.Equal(t, []string{"same"}, namesOf(set))
	for _, problem := range []string{
		`b.md:3: the name "same" is taken by`, "bare.md:1: a skill starts with", "empty.md:1: a skill starts with", "open.md:1: the front matter that starts",
		"yaml.md:3: the front matter is not valid YAML", "half.md:2: the name must be text", "half.md:1: the front matter has no description",
		"twice.md:3: the name is given twice", "twice.md:4: the description is blank", "long.md:2: the name has 129",
		"huge.md is too large", "latin.md is not UTF-8 text: line 2", "blank/skill.ts:1: the file is blank",
		"foreign/skill.ts:1: an agent that writes Python", "add on-use.py", "none: a skill's folder needs", "both describe", "pipe.md: it is not a regular file",
	} {
		assert.ErrorContains(t, errors.Join(set.Problems...), problem)
	}
	set, err = ReadSkills(config.Skills{BuiltIns: true}, workspace, arm(t, "python"), operation.Grants{})
	require.NoError(t, err)
	assert.Empty(t, set.Skills)
}

func namesOf(set *skills.Set) (names []string) {
	for _, skill := range set.Skills {
		names = append(names, skill.Name)
	}
	return names
}

func TestSkillsAreAlsoFoundWhereOtherAgentsKeepThem(t *testing.T) {
	const shared = "../../" + sharedSkills
	workspace := shelved(t, map[string]string{
		"own.md": named("both"), shared + "/both/SKILL.md": named("both"), shared + "/linked/SKILL.md": named("linked"),
		shared + "/pdf/SKILL.md": named("pdf"), shared + "/pdf/forms.md": "", shared + "/AGENTS.md": "Notes.", shared + "/assets/logo.svg": "",
	})
	require.NoError(t, os.Symlink(shared+"/linked", filepath.Join(workspace, defaultSkills, "linked")))
	set, err := ReadSkills(config.Skills{}, workspace, arm(t, "python"), onlySkills)
	require.NoError(t, err)
	require.Equal(t, []string{"linked", "both", "pdf"}, namesOf(set))
	assert.Equal(t, ".agents/skills/pdf", set.Skills[2].Folder)
	require.Len(t, set.Problems, 1)
	assert.Regexp(t, `agents/skills/both/SKILL.md:2: the name "both" is taken by .*/.gg/skills/own.md`, set.Problems[0])

	set, err = ReadSkills(config.Skills{Dir: t.TempDir()}, workspace, arm(t, "python"), onlySkills)
	require.NoError(t, err)
	assert.Empty(t, set.Skills)
}

func TestAValueNeedsNoQuotes(t *testing.T) {
	for front, want := range map[string]string{
		"description: Use when: it's a PDF":                            "Use when: it's a PDF",
		"description: Use when:\n  a PDF: any\n\n  is named\n\nx: y":   "Use when: a PDF: any is named",
		"description:\n  Reads PDFs.\n  Use when: asked":               "Reads PDFs. Use when: asked",
		"description: `pdf` files":                                     "`pdf` files",
		"argument-hint: [file] [page]\ndescription: \"Say: \\u00e9\"":  "Say: é",
		"metadata:\n  note: a: b\ndescription: >\n  Use when: asked\n": "Use when: asked",
	} {
		p := parsePage("---\nname: pdf # a comment\n" + front + "\n---\n")
		assert.Empty(t, p.problems, front)
		assert.Equal(t, []string{"pdf", want}, []string{p.name, p.description})
	}
	assert.Equal(t, []problem{{4, "the name is blank"}}, parsePage("---\ndescription: a: b\n  c\nname:\n---\n").problems)
}

func TestASkillCanOptOutOfTheModelsUse(t *testing.T) {
	flagged := func(name, value string) string {
		return strings.Replace(named(name), "\n", "\ndisable-model-invocation: "+value+"\n", 1)
	}
	dir := filepath.Join(shelved(t, map[string]string{
		"deploy/SKILL.md": flagged("deploy", "true"), "deploy/hosts.txt": "", "deploy/skill.ts": "a",
		"quoted.md": flagged("quoted", `"True"`), "offered.md": flagged("offered", "false"), "unsure.md": flagged("unsure", "perhaps"),
	}), defaultSkills)
	set, err := ReadSkills(config.Skills{Dir: dir}, t.TempDir(), arm(t, "python"), onlySkills)
	require.NoError(t, err)
	assert.Equal(t, []string{"offered"}, namesOf(set))
	assert.Empty(t, set.Folders)
	assert.EqualError(t, errors.Join(set.Problems...), dir+"/unsure.md:2: disable-model-invocation must be true or false")
}

func TestSkillsPastTheLimitAreLeftOut(t *testing.T) {
	pages := map[string]string{}
	for i := range maxSkills + 1 {
		pages[fmt.Sprintf("%03d.md", i)] = named(fmt.Sprint("s", i))
	}
	set, err := ReadSkills(config.Skills{}, shelved(t, pages), arm(t, "python"), onlySkills)
	require.NoError(t, err)
	assert.Len(t, set.Skills, maxSkills)
	assert.ErrorContains(t, errors.Join(set.Problems...), "500.md:1: there are already 500 skills")
}

func TestNoLinkLeadsOutOfTheWorkspace(t *testing.T) {
	elsewhere := filepath.Join(shelved(t, map[string]string{"far/skill.md": named("far"), "far/notes.txt": ""}), defaultSkills)
	for link, target := range map[string]string{".gg": "..", ".gg/skills": ".", ".gg/skills/far": "far", ".gg/skills/far/skill.md": "far/skill.md"} {
		workspace := t.TempDir()
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(workspace, link)), 0o700))
		require.NoError(t, os.Symlink(filepath.Join(elsewhere, target), filepath.Join(workspace, link)))
		for _, dir := range []string{"", filepath.Join(workspace, defaultSkills)} {
			set, err := ReadSkills(config.Skills{Dir: dir}, workspace, arm(t, "python"), onlySkills)
			assert.ErrorContains(t, errors.Join(append(set.Problems, err)...), "stay inside", link)
			assert.Empty(t, set.Skills)
		}
	}

	own := t.TempDir()
	require.NoError(t, os.Symlink(filepath.Join(elsewhere, "far"), filepath.Join(own, "near")))
	set, err := ReadSkills(config.Skills{Dir: own}, t.TempDir(), arm(t, "python"), onlySkills)
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(own, "near")}, set.Folders)
}

func TestOnlyTheDefaultFolderMayBeAbsent(t *testing.T) {
	workspace := t.TempDir()
	read := func(dir string) error {
		set, err := ReadSkills(config.Skills{Dir: dir}, workspace, arm(t, "python"), onlySkills)
		assert.Empty(t, set.Problems)
		return err
	}
	assert.NoError(t, read(""))
	assert.ErrorContains(t, read(filepath.Join(workspace, "missing")), "missing: no such file")
	require.NoError(t, syscall.Mkfifo(filepath.Join(workspace, ".gg"), 0o600))
	assert.NoError(t, read(""))
	assert.ErrorContains(t, read(filepath.Join(workspace, ".gg")), "not a directory")
}

func TestBuiltInsFollowTheGrantsAndReadNoCatalogueUntilUsed(t *testing.T) {
	uncatalogued := language.Register(arm(t, "python").Arm, language.Parts{})
	grants := operation.Grants{Capabilities: []operation.Capability{operation.Skills, operation.ListDir, operation.Memories}}
	set, err := ReadSkills(config.Skills{BuiltIns: true}, shelved(t, map[string]string{"mine.md": named("gg-views")}), uncatalogued, grants)
	require.NoError(t, err)
	assert.Equal(t, []string{"gg-views", "gg-filesystem", "gg-memory", "gg-docs", "gg-skills"}, namesOf(set))

	script, err := builtIns(arm(t, "python"), grants)[0].WriteOnUse()
	require.NoError(t, err)
	assert.Contains(t, script, "list_dir")
	assert.NotContains(t, script, "read_file")
}

func TestANameBecomesAFreeIdentifier(t *testing.T) {
	for name, keys := range map[string][2]string{
		"csv-tools": {"csv_tools", "csvTools"}, "csvTools": {"csv_tools", "csvTools"}, "Résumé parser": {"resume_parser", "resumeParser"},
		"日本語": {"module", "module"}, "2fa": {"module_2fa", "module2fa"}, "class": {"class2", "class2"},
		"files": {"files2", "files2"}, "program": {"program2", "program2"}, "taken": {"taken3", "taken3"},
	} {
		for i, id := range []string{"python", "typescript"} {
			assert.Equal(t, keys[i], keyFor(name, arm(t, id), func(key string) bool { return key == "taken" || key == "taken2" }))
		}
	}
	assert.Equal(t, "json2", keyFor("json", arm(t, "python"), func(string) bool { return false }))
}
