// Package highlight splits source into classes of token, for a terminal or a page to colour.
package highlight

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/chroma/v2"
)

// budget is how long one program may take. Lines that it does not reach stay plain.
const budget = 500 * time.Millisecond

// Class is what a token is, as far as its colour goes.
type Class string

// The classes of token.
const (
	Plain    Class = ""
	Keyword  Class = "keyword"
	Type     Class = "type"
	Function Class = "function"
	String   Class = "string"
	Constant Class = "constant"
	Comment  Class = "comment"
)

// Span is a stretch of one line.
type Span struct {
	Class Class
	Text  string
}

// grammarFiles are those of chroma's lexers package. Importing that package would load them all as each gg starts.
// Those in own stand in for the grammars that it has only as Go code.
//
//go:embed grammars own
var grammarFiles embed.FS

var grammars = sync.OnceValue(func() *chroma.LexerRegistry {
	registry := chroma.NewLexerRegistry()
	paths, _ := fs.Glob(grammarFiles, "*/*.xml") // the pattern is well formed
	for _, path := range paths {
		registry.Register(chroma.MustNewXMLLexer(grammarFiles, path))
	}
	return registry
})

// classes is searched for a token's type, then its subcategory, then its category.
var classes = map[chroma.TokenType]Class{
	chroma.Keyword: Keyword, chroma.OperatorWord: Keyword, chroma.CommentPreproc: Keyword,
	chroma.KeywordType: Type, chroma.NameBuiltin: Type, chroma.NameClass: Type, chroma.NameException: Type,
	chroma.NameFunction: Function, chroma.NameDecorator: Function,
	chroma.LiteralString: String, chroma.CommentPreprocFile: String,
	chroma.LiteralNumber: Constant, chroma.KeywordConstant: Constant, chroma.LiteralStringEscape: Constant, chroma.LiteralStringInterpol: Constant,
	chroma.Comment: Comment,
}

// Lines returns the spans of each line. A language that chroma does not know stays plain.
func Lines(languageID string, lines []string) (spans [][]Span) {
	spans = make([][]Span, len(lines))
	for i, line := range lines {
		spans[i] = []Span{{Text: line}}
	}
	if languageID == "" {
		return spans
	}
	defer func() { _ = recover() }() // chroma reports a grammar's faults by panicking
	lexer := grammars().Get(languageID)
	if lexer == nil {
		return spans
	}
	// The default options would make a line's end of a lone carriage return.
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, strings.Join(lines, "\n")+"\n")
	if err != nil {
		return spans
	}
	deadline := time.Now().Add(budget)
	var line []Span
	done := 0
	for token := next(); token != chroma.EOF && time.Now().Before(deadline); token = next() {
		for part := range strings.Lines(token.Value) {
			text, ended := strings.CutSuffix(part, "\n")
			if text != "" {
				line = append(line, Span{classOf(token.Type), text})
			}
			if ended && done < len(lines) {
				spans[done], line = line, nil
				done++
			}
		}
	}
	return spans
}

func classOf(kind chroma.TokenType) Class {
	for _, key := range []chroma.TokenType{kind, kind.SubCategory(), kind.Category()} {
		if class, ok := classes[key]; ok {
			return class
		}
	}
	return Plain
}
