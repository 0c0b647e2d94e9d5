package prompt

import (
	"strings"
	"unicode/utf16"
)

// ShortGuide is Guide in at most limit characters, as JavaScript counts them. If the whole does not fit, it starts with
// the names of the outside tools, the skills and the modules, and goes on with as many lines of the rest as there is room for.
func ShortGuide(facts Facts, limit int) (text string, whole bool, err error) {
	if text, err = Guide(facts); err != nil || length(text) <= limit {
		return text, true, err
	}
	// The names may take half of the room, so that the language is always described too.
	names := ""
	for most := max(len(facts.Tools), len(facts.Skills)); ; most /= 2 {
		some := facts
		some.Tools, some.Skills = facts.Tools[:min(most, len(facts.Tools))], facts.Skills[:min(most, len(facts.Skills))]
		index := namesPage{newPage(some), len(facts.Tools) - len(some.Tools), len(facts.Skills) - len(some.Skills)}
		if names, err = render("names.tmpl", index); err != nil {
			return "", false, err
		}
		if most == 0 || length(names) <= limit/2 {
			break
		}
	}
	rules, err := render("guide_rules", newPage(facts))
	text = ""
	for line := range strings.Lines(names + "\n\n" + rules) {
		if length(text+line) > limit {
			break
		}
		text += line
	}
	if fence := strings.LastIndex(text, "```"); strings.Count(text, "```")%2 == 1 {
		text = text[:fence] // half an example would mislead
	}
	return strings.TrimSpace(text), false, err
}

// namesPage is what names.tmpl can ask for.
type namesPage struct {
	page
	MoreTools, MoreSkills int
}

func length(text string) int { return len(utf16.Encode([]rune(text))) }
