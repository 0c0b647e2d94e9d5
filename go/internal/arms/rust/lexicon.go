package rust

import (
	"strings"

	"example.com/gg/internal/language"
)

var lexicon = language.Lexicon{
	Keywords: strings.Fields(`as async const dyn else enum extern fn for if impl in let loop macro_rules match mod move mut pub
		ref return static struct trait type unsafe use where while`),
	Literals: []language.Literal{
		{Open: "//"},
		{Open: "/*", Close: "*/", Multiline: true},
		{Open: `r"`, Close: `"`, Multiline: true},
		{Open: `r#%s"`, Close: `"#%s`, Multiline: true},
		{Open: `"`, Close: `"`, Multiline: true, Escapes: true},
		{Open: "'", Close: "'", Escapes: true, Character: true},
	},
}
