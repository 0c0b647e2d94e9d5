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

// Quoter is an arm whose string literals are not JSON's.
type Quoter interface {
	Quote(text string) string
}

// FileProgram writes a whole program that opens a view of each file.
func (r *Registered) FileProgram(files []FileView) (string, error) { return r.generate("files", files) }

// generate fills one definition of the arm's programs.tmpl, in which `quote` makes a string literal.
func (r *Registered) generate(name string, data any) (string, error) {
	quote := QuoteJSON
	if quoter, ok := r.Arm.(Quoter); ok {
		quote = quoter.Quote
	}
	var program strings.Builder
	programs, err := template.New("programs.tmpl").Funcs(template.FuncMap{"quote": quote}).Parse(r.Programs)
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
