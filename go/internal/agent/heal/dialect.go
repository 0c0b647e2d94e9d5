package heal

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/gg/internal/language"
)

// dialect judges single lines by an arm's lexicon. Most lines are neither clearly code nor clearly a sentence.
type dialect struct {
	language.Lexicon
	// opens holds the first byte of each literal's opening marker.
	opens [256]bool
}

func newDialect(arm language.Descriptor) *dialect {
	d := &dialect{Lexicon: arm.Lexicon}
	d.FenceTags = append(slices.Clone(d.FenceTags), arm.ID)
	for _, extension := range arm.Extensions {
		d.FenceTags = append(d.FenceTags, strings.TrimPrefix(extension, "."))
	}
	for _, literal := range d.Literals {
		d.opens[literal.Open[0]] = true
	}
	return d
}

var (
	firstWord  = regexp.MustCompile(`^#?[\pL\d_]+`)
	listMarker = regexp.MustCompile(`^([-*+>•]|\d+[.)]) +`)
	// proseStart is how no statement begins.
	proseStart = regexp.MustCompile(`^\p{Lu}[\pL'’]*,? [\pL'’]+,? [\pL'’]+ `)
	// statement is a call, an assignment, or nothing but closing brackets.
	statement = regexp.MustCompile(`^([\w$]+((\.|::)[\w$]+)*\(|([\w$][\w$.\[\]"']*(, *[\w$]+)*|[a-z_]\w*: *[\w.\[\]|]+) *[-+*/|&]?=[^=]|[)\]}]+[,;]?$)`)
	codeSpan  = regexp.MustCompile(" `[^`]+`")
	// plainText has no mark that code needs. An apostrophe or a slash counts as plain only inside a word.
	plainText = regexp.MustCompile(`^\pL('\pL)?(\pL['/]\pL|\w_\w|[\pL\pM\d .,:!?\-]|[^\x00-\x7f])*$`)
	member    = regexp.MustCompile(`\w\.\w+.$`)
	plainWord = regexp.MustCompile(`^\pL[\pL\pM'’]*$`)
)

// judged is how much of each end of a long line decides whether it is code.
const judged = 120

func (d *dialect) ownsTag(tag string) bool { return slices.Contains(d.FenceTags, tag) }

func (d *dialect) keyword(word string) bool { return slices.Contains(d.Keywords, word) }

func (d *dialect) clearlyCode(line string) bool {
	if line = strings.TrimLeft(line, " \t"); len(line) > 2*judged {
		line = line[:judged] + line[len(line)-judged:]
	}
	if line = strings.TrimSpace(line); line == "" || listMarker.MatchString(line) || proseStart.MatchString(line) {
		return false
	}
	if strings.HasSuffix(line, ";") || strings.HasSuffix(line, "{") {
		return true
	}
	// What follows a comment's marker or a quote may end as a sentence does.
	sentenceEnd := strings.ContainsAny(line[len(line)-1:], ".!?") && !strings.ContainsAny(line, `"#=`) && !strings.Contains(line, "//")
	return !sentenceEnd && (d.keyword(firstWord.FindString(line)) || statement.MatchString(line))
}

// clearlySentence reports whether no program could begin or end with this line.
func (d *dialect) clearlySentence(line string) bool {
	line = listMarker.ReplaceAllString(strings.TrimSpace(line), "")
	line = codeSpan.ReplaceAllString(line, " code")
	if !plainText.MatchString(line) || strings.Contains(line, "::") || d.keyword(firstWord.FindString(line)) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(line)
	last, _ := utf8.DecodeLastRuneInString(line)
	if word := line[strings.LastIndex(line, " ")+1:]; strings.ContainsRune(d.NameEndings, last) && member.MatchString(word) {
		return false
	}
	capital, stopped := !unicode.IsLower(first), strings.ContainsRune(".:!?…。：！？", last)
	words := strings.Fields(strings.TrimRight(line, ".:!?"))
	if d.hasPhrase(words) {
		return capital || stopped
	}
	// One word and a colon may be a label.
	return capital && stopped && (len(words) > 1 || last != ':')
}

// hasPhrase reports whether two words stand side by side with no keyword to join them.
func (d *dialect) hasPhrase(words []string) bool {
	plain := func(word string) bool { return plainWord.MatchString(word) && !d.keyword(word) }
	for i := 1; i < len(words); i++ {
		if plain(words[i-1]) && plain(words[i]) {
			return true
		}
	}
	return false
}
