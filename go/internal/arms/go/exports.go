package golang

import (
	"cmp"
	"go/ast"
	"go/printer"
	"go/token"
	"slices"
	"strings"

	"example.com/gg/internal/language"
)

// longestValue is the most of an initial value that a declaration shows.
const longestValue = 80

// exportReader describes the exported names of one parsed file.
type exportReader struct {
	positions *token.FileSet
	exports   []language.Export
}

// readExports lists the exports of a file that compiles, in the order of its source. It spoils the file.
func readExports(positions *token.FileSet, file *ast.File) []language.Export {
	r := &exportReader{positions: positions}
	var methods []*ast.FuncDecl
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.GenDecl:
			r.group(d)
		case *ast.FuncDecl:
			if d.Recv == nil {
				r.add(d.Name, d.Doc, language.Export{
					Kind: language.ExportFunction, Declaration: r.signature(d),
					ParameterTypes: typeNames(d.Type.Params, d.Type.TypeParams), ReturnTypes: typeNames(d.Type.Results, d.Type.TypeParams),
				})
			} else if d.Name.IsExported() {
				methods = append(methods, d)
			}
		}
	}
	for _, method := range methods {
		r.method(method)
	}
	return r.exports
}

func (r *exportReader) add(name *ast.Ident, comment *ast.CommentGroup, export language.Export) {
	if name.IsExported() {
		export.Name, export.Comment = name.Name, strings.TrimSpace(comment.Text())
		r.exports = append(r.exports, export)
	}
}

// group reads a type, const or var declaration. A name without a comment of its own has the group's.
func (r *exportReader) group(d *ast.GenDecl) {
	var valueType ast.Expr
	for _, spec := range d.Specs {
		switch s := spec.(type) {
		case *ast.TypeSpec:
			r.add(s.Name, cmp.Or(s.Doc, s.Comment, d.Doc), language.Export{Kind: language.ExportType, Declaration: r.definition(*s)})
		case *ast.ValueSpec:
			// A constant with neither type nor value repeats the one above it.
			if s.Type != nil || s.Values != nil {
				valueType = s.Type
			}
			for i, name := range s.Names {
				text := d.Tok.String() + " " + name.Name
				if valueType != nil {
					text += " " + r.print(valueType)
				}
				if len(s.Values) == len(s.Names) {
					text += " = " + r.value(s.Values[i])
				}
				r.add(name, cmp.Or(s.Doc, s.Comment, d.Doc), language.Export{Kind: language.ExportValue, Declaration: text})
			}
		}
	}
}

// method adds a method's comment and signature to the declaration of its type.
func (r *exportReader) method(d *ast.FuncDecl) {
	receiver := typeNames(d.Recv, nil)
	for i := range r.exports {
		if owner := &r.exports[i]; len(receiver) > 0 && owner.Name == receiver[0] {
			owner.Declaration += "\n\n"
			for line := range strings.Lines(d.Doc.Text()) {
				owner.Declaration += strings.TrimSpace("// "+line) + "\n"
			}
			owner.Declaration += r.signature(d)
		}
	}
}

func (r *exportReader) signature(d *ast.FuncDecl) string {
	return r.print(&ast.FuncDecl{Recv: d.Recv, Name: d.Name, Type: d.Type})
}

// definition writes a type without its private fields and methods.
func (r *exportReader) definition(s ast.TypeSpec) string {
	s.Doc, s.Comment = nil, nil
	ast.FileExports(&ast.File{Decls: []ast.Decl{&ast.GenDecl{Tok: token.TYPE, Specs: []ast.Spec{&s}}}})
	return "type " + r.print(&s)
}

// value writes a short initial value whole, and of any other what tells its type.
func (r *exportReader) value(value ast.Expr) string {
	if function, ok := value.(*ast.FuncLit); ok {
		return r.print(function.Type) + " {…}"
	}
	if text := r.print(value); len(text) <= longestValue && !strings.Contains(text, "\n") {
		return text
	}
	switch v := value.(type) {
	case *ast.CompositeLit:
		return r.print(v.Type) + "{…}"
	case *ast.CallExpr:
		return r.value(v.Fun) + "(…)"
	case *ast.UnaryExpr:
		return v.Op.String() + r.value(v.X)
	}
	return "…"
}

func (r *exportReader) print(node ast.Node) string {
	var text strings.Builder
	style := printer.Config{Mode: printer.UseSpaces | printer.TabIndent, Tabwidth: 8}
	_ = style.Fprint(&text, r.positions, node) // it knows every node that is passed here
	return text.String()
}

// typeNames lists the named types in some parameters or results, once each, but for the function's own type parameters.
func typeNames(fields, typeParameters *ast.FieldList) (names []string) {
	var own []string
	for _, field := range cmp.Or(typeParameters, &ast.FieldList{}).List {
		for _, name := range field.Names {
			own = append(own, name.Name)
		}
	}
	note := func(name string) {
		if !slices.Contains(own, name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Field:
			ast.Inspect(n.Type, visit)
		case *ast.ArrayType:
			ast.Inspect(n.Elt, visit)
		case *ast.SelectorExpr:
			if pkg, ok := n.X.(*ast.Ident); ok {
				note(pkg.Name + "." + n.Sel.Name)
			}
		case *ast.Ident:
			note(n.Name)
		default:
			return true
		}
		return false
	}
	ast.Inspect(cmp.Or(fields, &ast.FieldList{}), visit)
	return names
}
