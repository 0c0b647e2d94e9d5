// Package terminal prints for a person: in colour on a terminal, and plain anywhere else. It never asks the terminal
// a question, and no text that passes through it can send the terminal a command.
package terminal

import (
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"golang.org/x/sys/unix"
)

// Only the terminal's own palette is used, so that the colours suit a light background as well as a dark one.
const (
	red     = lipgloss.Color("1")
	green   = lipgloss.Color("2")
	yellow  = lipgloss.Color("3")
	blue    = lipgloss.Color("4")
	magenta = lipgloss.Color("5")
	cyan    = lipgloss.Color("6")
)

// minWidth is the narrowest column that text is wrapped to.
const minWidth = 20

// Screen is somewhere to print.
type Screen struct {
	out      io.Writer
	coloured bool

	plain, strong, heading, faint, good, warn, bad lipgloss.Style
}

// NewScreen prints to out.
func NewScreen(out io.Writer) *Screen {
	renderer := lipgloss.NewRenderer(out)
	style := renderer.NewStyle().TabWidth(lipgloss.NoTabConversion)
	return &Screen{
		out: out, coloured: renderer.ColorProfile() != termenv.Ascii,
		plain:   style,
		strong:  style.Bold(true),
		heading: style.Bold(true).Foreground(cyan),
		faint:   style.Faint(true),
		good:    style.Foreground(green),
		warn:    style.Foreground(yellow),
		bad:     style.Bold(true).Foreground(red),
	}
}

// width is the terminal's as it is now, and 0 for anything else.
func (s *Screen) width() int { return int(s.size().Col) }

func (s *Screen) size() unix.Winsize {
	if file, ok := s.out.(*os.File); ok {
		if size, err := unix.IoctlGetWinsize(int(file.Fd()), unix.TIOCGWINSZ); err == nil {
			return *size
		}
	}
	return unix.Winsize{}
}

// Printable spells out control characters, so that text from a model, a program or a file cannot drive the terminal.
func Printable(text string) string {
	return spellOut(strings.ReplaceAll(text, "\r\n", "\n"), commands)
}

// commands reports whether a character is a control, or makes a terminal reorder the text that follows it.
func commands(r rune) bool {
	return unicode.IsControl(r) || '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

func spellOut(text string, hidden func(rune) bool) string {
	var out strings.Builder
	for _, r := range text {
		if hidden(r) && r != '\n' && r != '\t' {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// oneLine is Printable for a name or a heading, which may not break its line.
func oneLine(text string) string {
	return strings.NewReplacer("\n", `\n`, "\t", `\t`).Replace(Printable(text))
}

// linesOf returns text's printable lines, without blank ones at the end.
func linesOf(text string) []string {
	if text = strings.TrimRight(Printable(text), "\n"); text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

// expandTabs gives a line a width that can be counted.
func expandTabs(line string) string { return strings.ReplaceAll(line, "\t", "    ") }

// block sets text behind a margin. On a terminal, long lines wrap inside it.
func (s *Screen) block(margin string, style lipgloss.Style, text string) string {
	var out strings.Builder
	room := s.width() - ansi.StringWidth(margin)
	for _, line := range linesOf(text) {
		if room >= minWidth {
			if line = expandTabs(line); ansi.StringWidth(line) > room {
				line = ansi.Wrap(line, room, "")
			}
		}
		for part := range strings.SplitSeq(line, "\n") {
			out.WriteString(strings.TrimRight(margin+style.Render(part), " ") + "\n")
		}
	}
	return out.String()
}

// Verbatim leaves a file's bytes as they are for a pipe or a file, and makes them Printable for a terminal.
func (s *Screen) Verbatim(data []byte) []byte {
	if !s.isTerminal() {
		return data
	}
	return []byte(Printable(string(data)))
}

// Interactive reports whether standard input and output are both a terminal.
func Interactive() bool {
	return (&Screen{out: os.Stdin}).isTerminal() && (&Screen{out: os.Stdout}).isTerminal()
}

func (s *Screen) isTerminal() bool {
	file, ok := s.out.(*os.File)
	if !ok {
		return false
	}
	_, err := unix.IoctlGetTermios(int(file.Fd()), unix.TCGETS)
	return err == nil
}
