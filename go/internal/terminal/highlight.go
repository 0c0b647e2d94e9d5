package terminal

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/charmbracelet/lipgloss"
)

// highlightBudget is how long one program may hold up the run. Lines that it does not reach stay plain.
const highlightBudget = 500 * time.Millisecond

// grammarFiles are those of chroma's lexers package. Importing that package would load them all as each gg starts.
//
//go:embed grammars
var grammarFiles embed.FS

var grammars = sync.OnceValue(func() *chroma.LexerRegistry {
	registry := chroma.NewLexerRegistry()
	paths, _ := fs.Glob(grammarFiles, "grammars/*.xml") // the pattern is well formed
	for _, path := range paths {
		registry.Register(chroma.MustNewXMLLexer(grammarFiles, path))
	}
	return registry
})

// tokenColours is searched for a token's type, then its subcategory, then its category.
var tokenColours = map[chroma.TokenType]lipgloss.Color{
	chroma.Keyword: magenta, chroma.OperatorWord: magenta, chroma.CommentPreproc: magenta,
	chroma.KeywordType: cyan, chroma.NameBuiltin: cyan, chroma.NameClass: cyan, chroma.NameException: cyan,
	chroma.NameFunction: blue, chroma.NameDecorator: blue,
	chroma.LiteralString: green, chroma.CommentPreprocFile: green,
	chroma.LiteralNumber: yellow, chroma.KeywordConstant: yellow, chroma.LiteralStringEscape: yellow, chroma.LiteralStringInterpol: yellow,
}

// highlight colours printable lines. A language that chroma does not know stays plain.
func (s *Screen) highlight(languageID string, lines []string) (coloured []string) {
	coloured = slices.Clone(lines)
	defer func() { _ = recover() }() // chroma reports a grammar's faults by panicking
	lexer := grammars().Get(languageID)
	if lexer == nil {
		return coloured
	}
	next, err := lexer.Tokenise(nil, strings.Join(lines, "\n")+"\n")
	if err != nil {
		return coloured
	}
	deadline := time.Now().Add(highlightBudget)
	var line strings.Builder
	done := 0
	for token := next(); token != chroma.EOF && time.Now().Before(deadline); token = next() {
		style := s.tokenStyle(token.Type)
		for part := range strings.Lines(token.Value) {
			text, ended := strings.CutSuffix(part, "\n")
			line.WriteString(style.Render(text))
			if ended && done < len(lines) {
				coloured[done] = line.String()
				line.Reset()
				done++
			}
		}
	}
	return coloured
}

func (s *Screen) tokenStyle(kind chroma.TokenType) lipgloss.Style {
	for _, key := range []chroma.TokenType{kind, kind.SubCategory(), kind.Category()} {
		if colour, ok := tokenColours[key]; ok {
			return s.plain.Foreground(colour)
		}
	}
	if kind.InCategory(chroma.Comment) {
		return s.faint
	}
	return s.plain
}
