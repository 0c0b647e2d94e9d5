package golang

import (
	"strconv"
	"strings"

	"example.com/gg/internal/language"
)

const keywords = `break case chan const continue default defer else fallthrough for func go goto if import interface map
	package range return select struct switch type var`

var lexicon = language.Lexicon{
	FenceTags: []string{"golang"},
	Keywords:  strings.Fields(keywords),
	Literals: []language.Literal{
		{Open: "//"},
		{Open: "/*", Close: "*/", Multiline: true},
		{Open: "`", Close: "`", Multiline: true},
		{Open: `"`, Close: `"`, Escapes: true},
		{Open: "'", Close: "'", Escapes: true},
	},
}

// Quote differs from JSON's in escaping a byte order mark, which Go refuses inside a file.
func (arm) Quote(text string) string { return strconv.Quote(text) }
