package ruby

import (
	"strings"

	"example.com/gg/internal/language"
)

var lexicon = language.Lexicon{
	Keywords: strings.Fields(`abort alias and at_exit begin break case class def do else elsif end ensure exit for if in loop module next not
		or p pp print puts raise redo require require_relative rescue retry return sleep then unless until warn when while yield`),
	NameEndings: "!?",
	Literals: []language.Literal{
		{Open: "#"},
		{Open: "=begin", Close: "\n=end", Multiline: true},
		{Open: `"`, Close: `"`, Escapes: true, Multiline: true, Embed: "#{"},
		{Open: "'", Close: "'", Escapes: true},
		{Open: "/", Close: "/", Escapes: true, Operand: true},
	},
}
