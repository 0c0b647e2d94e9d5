package typescript

import (
	"slices"
	"strings"

	"example.com/gg/internal/arms/javascript"
	"example.com/gg/internal/language"
)

var lexicon = language.Lexicon{
	Keywords: slices.Concat(javascript.Lexicon.Keywords, strings.Fields("abstract as declare enum interface keyof namespace satisfies type")),
	Literals: javascript.Lexicon.Literals,
}
