package python

import (
	"strings"

	"example.com/gg/internal/language"
)

var lexicon = language.Lexicon{
	FenceTags: []string{"python3", "py3"},
	Keywords: strings.Fields(`and as assert async await break case class continue def del elif else except finally for from
		global if import in is lambda match nonlocal not or pass raise return try type while with yield`),
	Literals: []language.Literal{
		{Open: "#"},
		{Open: `"""`, Close: `"""`, Escapes: true, Multiline: true},
		{Open: "'''", Close: "'''", Escapes: true, Multiline: true},
		{Open: `"`, Close: `"`, Escapes: true},
		{Open: "'", Close: "'", Escapes: true},
	},
}
