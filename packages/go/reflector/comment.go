package main

import (
	"go/ast"
	"go/doc"
	"go/doc/comment"
	"slices"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

// docComment is a doc comment in Markdown.
type docComment struct {
	catalogue.Prose
	// parameters holds the items of the list that follows "Parameters:".
	parameters map[string]string
}

// comment reads the comment of fqn. A listing shows the name beside the brief, so the opening words that only repeat
// it are dropped: "Run runs it" becomes "Runs it", and "Usage is how full" becomes "How full".
func (r *reflection) comment(fqn, opening, text string) docComment {
	if rest, ok := strings.CutPrefix(text, opening+" "); ok {
		rest = strings.TrimPrefix(rest, "is ")
		text = strings.ToUpper(rest[:1]) + rest[1:]
	}
	parser := comment.Parser{LookupPackage: func(name string) (string, bool) { return name, r.packages[name] != nil }}
	c := docComment{parameters: map[string]string{}}
	var blocks []string
	for _, block := range parser.Parse(text).Content {
		switch block := block.(type) {
		case *comment.Paragraph:
			blocks = append(blocks, r.inline(fqn, block.Text))
		case *comment.Code:
			blocks = append(blocks, "```go\n"+block.Text+"```")
		case *comment.List:
			var items []string
			for _, item := range block.Items {
				items = append(items, oneLine(r.inline(fqn, item.Content[0].(*comment.Paragraph).Text)))
			}
			if last := len(blocks) - 1; last < 0 || blocks[last] != "Parameters:" {
				blocks = append(blocks, "- "+strings.Join(items, "\n- "))
				continue
			}
			blocks = blocks[:len(blocks)-1]
			for _, item := range items {
				name, description, _ := strings.Cut(item, ": ")
				c.parameters[name] = description
			}
		case *comment.Heading:
			blocks = append(blocks, "# "+r.inline(fqn, block.Text))
		}
	}
	if len(blocks) > 0 {
		c.Brief, c.Detail = blocks[0], strings.Join(blocks[1:], "\n\n")
	}
	return c
}

// inline writes a link to a declaration as code.
func (r *reflection) inline(fqn string, texts []comment.Text) string {
	var out strings.Builder
	for _, text := range texts {
		switch text := text.(type) {
		case comment.Plain:
			out.WriteString(string(text))
		case comment.Italic:
			out.WriteString(string(text))
		case *comment.Link:
			out.WriteString(text.URL)
		case *comment.DocLink:
			name := r.inline(fqn, text.Text)
			if p := r.packages[text.ImportPath]; p != nil && text.Name != "" && !declares(p, text.Name) {
				r.problem(fqn, "its comment links to %s, which does not exist", name)
			}
			out.WriteString("`" + name + "`")
		}
	}
	return out.String()
}

func declares(p *doc.Package, name string) bool {
	isFunction := func(f *doc.Func) bool { return f.Name == name }
	isValue := func(v *doc.Value) bool { return slices.Contains(v.Names, name) }
	return slices.ContainsFunc(p.Funcs, isFunction) || slices.ContainsFunc(p.Types, func(t *doc.Type) bool {
		return t.Name == name || slices.ContainsFunc(slices.Concat(t.Funcs, t.Methods), isFunction) || slices.ContainsFunc(t.Consts, isValue)
	})
}

// description reads a member's comment.
func (r *reflection) description(fqn, name, text string) string {
	c := r.comment(fqn+"."+name, name, text)
	return oneLine(c.Brief + " " + c.Detail)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// directive returns what follows `//gg:NAME` in a comment.
func directive(group *ast.CommentGroup, name string) string {
	if group != nil {
		for _, line := range group.List {
			if d, ok := ast.ParseDirective(line.Slash, line.Text); ok && d.Tool == "gg" && d.Name == name {
				return d.Args
			}
		}
	}
	return ""
}
