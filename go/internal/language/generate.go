package language

import (
	"encoding/json"
	"fmt"
	"strings"
	"text/template"
)

// FileView is one file that a generated program shows. An Offset or Limit of 0 is left out of the call.
type FileView struct {
	Path          string
	Offset, Limit uint32
}

// Opening is what the opening program shows, in this order. Any part may be absent.
type Opening struct {
	Tree *TreeView
	// Docs are the keys of documentation views.
	Docs []string
}

// TreeView is a text view of the workspace's tree.
type TreeView struct {
	Label string
	Depth int
}

// Quoter is an arm whose string literals are not JSON's.
type Quoter interface {
	Quote(text string) string
}

// FileProgram writes a whole program that opens a view of each file.
func (r *Registered) FileProgram(files []FileView) (string, error) { return r.generate("files", files) }

// DocsProgram writes a whole program that opens a documentation view of each name.
func (r *Registered) DocsProgram(names []string) (string, error) { return r.generate("docs", names) }

// OpeningProgram writes the program that starts a fresh window.
func (r *Registered) OpeningProgram(parts Opening) (string, error) {
	return r.generate("opening", parts)
}

// generate fills one definition of the arm's programs.tmpl, in which `quote` makes a string literal and `quoteAll`
// makes several, with commas between them.
func (r *Registered) generate(name string, data any) (string, error) {
	quote := QuoteJSON
	if quoter, ok := r.Arm.(Quoter); ok {
		quote = quoter.Quote
	}
	quoteAll := func(texts []string) string {
		literals := make([]string, len(texts))
		for i, text := range texts {
			literals[i] = quote(text)
		}
		return strings.Join(literals, ", ")
	}
	var program strings.Builder
	programs, err := template.New("programs.tmpl").Funcs(template.FuncMap{"quote": quote, "quoteAll": quoteAll}).Parse(r.Programs)
	if err == nil {
		err = programs.ExecuteTemplate(&program, name, data)
	}
	if err != nil {
		return "", fmt.Errorf("generating the %s arm's %q program: %w", r.Name, name, err)
	}
	return strings.TrimSpace(program.String()) + "\n", nil
}

// QuoteJSON writes text as a JSON string, which most languages read as a literal of the same text.
func QuoteJSON(text string) string {
	var literal strings.Builder
	encoder := json.NewEncoder(&literal)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(literal.String(), "\n")
}
