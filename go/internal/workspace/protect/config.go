package protect

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// setting is one of git's. Its key is in lower case, but for the subsection.
type setting struct{ key, value string }

var grammar = sync.OnceValue(func() (g struct{ section, name, harmless *regexp.Regexp }) {
	g.section = regexp.MustCompile(`^\[([A-Za-z0-9.-]+)(?:[ \t]+("(?:[^"\\\n]|\\.)*"))?\]`)
	g.name = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9-]*)[ \t]*(=|\n)`)
	g.harmless = regexp.MustCompile(`^((user|author|committer)\.(name|email)|(advice|color|feature|index|pack|rerere|status)\.[^.]+|` +
		`core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|symlinks|precomposeunicode|autocrlf|safecrlf|eol|quotepath|` +
		`abbrev|whitespace|untrackedcache|sparsecheckout|sparsecheckoutcone)|` +
		`extensions\.(objectformat|refstorage|worktreeconfig|preciousobjects|relativeworktrees)|` +
		`branch\.(autosetupmerge|autosetuprebase|sort|.+\.(remote|pushremote|merge|rebase|description|vscode-merge-base))|` +
		`remote\.(pushdefault|.+\.(url|pushurl|fetch|tagopt|prune|promisor|partialclonefilter))|submodule\.(active|.+\.(url|active|branch))|` +
		`pull\.(rebase|ff)|push\.(default|autosetupremote|followtags)|fetch\.prune|merge\.(ff|conflictstyle)|diff\.(renames|algorithm)|` +
		`rebase\.(autostash|autosquash|updaterefs)|init\.defaultbranch|(commit|tag)\.gpgsign|(gc|maintenance)\.auto|` +
		`lfs\.(repositoryformatversion|.+\.(access|locksverify)))$`)
	return g
})

// parse reads a file of git's settings. It is stricter than git, and returns what came before the first thing that it does not know.
func parse(text string) (settings []setting, ok bool) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n") + "\n"
	plain, section := !strings.ContainsAny(text, "\x00\r"), ""
	for {
		if text = strings.TrimLeft(text, " \t\n"); text == "" {
			return settings, plain
		} else if text[0] == '#' || text[0] == ';' {
			_, text, _ = strings.Cut(text, "\n")
		} else if match := grammar().section.FindStringSubmatch(text); match != nil {
			if section, text = strings.ToLower(match[1]), text[len(match[0]):]; match[2] != "" {
				section += "." + unescape(match[2][1:len(match[2])-1])
			}
		} else if match := grammar().name.FindStringSubmatch(text); match != nil && section != "" {
			each := setting{section + "." + strings.ToLower(match[1]), "true"}
			if text = text[len(match[0]):]; match[2] == "=" {
				if each.value, text, ok = parseValue(text); !ok {
					return settings, false
				}
			}
			settings = append(settings, each)
		} else {
			return settings, false
		}
	}
}

func unescape(quoted string) string {
	var plain []byte
	for i := 0; i < len(quoted); i++ {
		if quoted[i] == '\\' {
			i++
		}
		plain = append(plain, quoted[i])
	}
	return string(plain)
}

func parseValue(text string) (value, rest string, ok bool) {
	var read []byte
	// end leaves out the spaces that follow the value.
	quoted, end := false, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\n' || !quoted && (c == '#' || c == ';'):
			_, rest, _ = strings.Cut(text[i:], "\n")
			return string(read[:end]), rest, !quoted
		case !quoted && (c == ' ' || c == '\t'):
			if len(read) > 0 {
				read = append(read, c)
			}
			continue
		case c == '"':
			quoted = !quoted
		case c != '\\':
			read = append(read, c)
		default:
			i++
			if at := strings.IndexByte(`ntb\"`, text[i]); at >= 0 {
				read = append(read, "\n\t\b\\\""[at])
			} else if text[i] != '\n' {
				return "", "", false
			}
		}
		end = len(read)
	}
	return "", "", false
}

// harmless reports whether a setting is known to start no program.
func (s setting) harmless() bool {
	address := strings.HasSuffix(s.key, "url") || strings.HasSuffix(s.key, "remote") || s.key == "remote.pushdefault"
	return grammar().harmless.MatchString(s.key) && !(address && (strings.Contains(s.value, "::") || strings.HasPrefix(s.value, "-")))
}

func (s setting) String() string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	dot := strings.LastIndexByte(s.key, '.')
	section, subsection, has := strings.Cut(s.key[:dot], ".")
	if has {
		section += ` "` + escape.Replace(subsection) + `"`
	}
	return fmt.Sprintf("[%s]\n\t%s = \"%s\"\n", section, s.key[dot+1:], escape.Replace(s.value))
}

// reconcile returns what a file of settings is to hold once a command has changed it, and the keys whose change it leaves out.
func reconcile(before, after string, allowed func(setting) bool) (text string, keys []string) {
	old, knewOld := parse(before)
	now, knewNow := parse(after)
	isFormat := func(s setting) bool { return s.key == "core.repositoryformatversion" }
	if !knewOld || !knewNow || slices.ContainsFunc(old, isFormat) && !slices.ContainsFunc(now, isFormat) {
		return before, nil
	}
	oldFree, oldHeld := split(old, allowed)
	free, held := split(now, allowed)
	if slices.Equal(oldHeld, held) {
		return after, nil
	}
	for _, each := range slices.Concat(without(held, oldHeld), without(oldHeld, held)) {
		if !slices.Contains(keys, each.key) {
			keys = append(keys, each.key)
		}
	}
	// As a rule the old text can stay, with its comments.
	added := without(free, oldFree)
	if text = before; len(without(oldFree, free)) > 0 {
		text, added = "", slices.Concat(free, oldHeld)
	}
	for _, each := range added {
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		text += each.String()
	}
	return text, keys
}

func split(settings []setting, by func(setting) bool) (yes, no []setting) {
	for _, each := range settings {
		if by(each) {
			yes = append(yes, each)
		} else {
			no = append(no, each)
		}
	}
	return yes, no
}

func without(settings, others []setting) []setting {
	_, rest := split(settings, func(s setting) bool { return slices.Contains(others, s) })
	return rest
}
