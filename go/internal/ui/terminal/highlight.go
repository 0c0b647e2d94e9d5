package terminal

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"example.com/gg/internal/ui/highlight"
)

var tokenColours = map[highlight.Class]lipgloss.Color{
	highlight.Keyword: magenta, highlight.Type: cyan, highlight.Function: blue, highlight.String: green, highlight.Constant: yellow,
}

// highlight colours printable lines.
func (s *Screen) highlight(languageID string, lines []string) []string {
	coloured := make([]string, len(lines))
	for i, spans := range highlight.Lines(languageID, lines) {
		var line strings.Builder
		for _, span := range spans {
			line.WriteString(s.tokenStyle(span.Class).Render(span.Text))
		}
		coloured[i] = line.String()
	}
	return coloured
}

func (s *Screen) tokenStyle(class highlight.Class) lipgloss.Style {
	if colour, ok := tokenColours[class]; ok {
		return s.plain.Foreground(colour)
	}
	if class == highlight.Comment {
		return s.faint
	}
	return s.plain
}
