package cpp

import (
	"strings"

	"example.com/gg/internal/language"
)

var lexicon = language.Lexicon{
	FenceTags: []string{"c++", "hpp"},
	Keywords: strings.Fields(`#define #else #endif #if #ifdef #ifndef #include #pragma #undef
		and auto bool char class concept const consteval constexpr constinit do double else enum extern float for if import inline
		int long namespace not or return short signed static struct switch template try typedef union unsigned using void while`),
	Literals: []language.Literal{
		{Open: "//"},
		{Open: "/*", Close: "*/", Multiline: true},
		{Open: `R"%s(`, Close: `)%s"`, Multiline: true},
		{Open: `"`, Close: `"`, Escapes: true},
		{Open: "'", Close: "'", Escapes: true},
	},
}
