package javascript

import (
	"strings"

	"example.com/gg/internal/language"
)

// Lexicon is JavaScript's, for an arm that extends the language too.
var Lexicon = language.Lexicon{
	FenceTags: []string{"node"},
	Keywords: strings.Fields(`async await case class const delete do else export extends for function if import in instanceof
		let new return switch throw try typeof using var void while yield`),
	Literals: []language.Literal{
		{Open: "//"},
		{Open: "#!"},
		{Open: "/*", Close: "*/", Multiline: true},
		{Open: "`", Close: "`", Escapes: true, Multiline: true, Embed: "${"},
		{Open: `"`, Close: `"`, Escapes: true},
		{Open: "'", Close: "'", Escapes: true},
		{Open: "/", Close: "/", Escapes: true, Operand: true},
	},
}
