package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

// shared is the package that binds no operation. Its functions are shown as members of the types that they belong to.
const shared = "core"

// unlisted is the package that only the modules of outside tools import.
const unlisted = "toolcall"

type reflection struct {
	catalogue.Catalogue
	packages map[string]*doc.Package
	problems []error
}

func reflectSDK(sources []string) (*catalogue.Catalogue, error) {
	packages, err := readPackages(sources)
	if err != nil {
		return nil, err
	}
	r := reflection{packages: packages, Catalogue: catalogue.Catalogue{
		Schema: catalogue.Schema, Language: "go", GeneratedFrom: "go/doc, from packages/go/sdk",
	}}
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		r.module(packages[name])
	}
	for i, f := range r.Functions {
		if f.AliasOf == unresolved {
			if main := r.Binding(f.Operation); main != nil {
				r.Functions[i].AliasOf = main.FQN
			}
		}
	}
	return &r.Catalogue, errors.Join(r.problems...)
}

func readPackages(sources []string) (map[string]*doc.Package, error) {
	positions := token.NewFileSet()
	files := map[string][]*ast.File{}
	for _, source := range sources {
		if dir := filepath.Dir(source); filepath.Base(filepath.Dir(dir)) == "internal" || filepath.Base(dir) == unlisted {
			continue
		}
		file, err := parser.ParseFile(positions, source, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files[file.Name.Name] = append(files[file.Name.Name], file)
	}
	packages := map[string]*doc.Package{}
	for name := range files {
		p, err := doc.NewFromFiles(positions, files[name], "gg/"+name, doc.PreserveAST)
		if err != nil {
			return nil, err
		}
		packages[name] = p
	}
	return packages, nil
}

// module adds a package and all that it exports, in the order of the source.
func (r *reflection) module(p *doc.Package) {
	r.Modules = append(r.Modules, catalogue.Module{
		ID: p.Name, Path: p.ImportPath, Prose: r.comment(p.Name, "Package "+p.Name, p.Doc).Prose, Import: fmt.Sprintf("import %q", p.ImportPath),
	})
	for _, v := range slices.Concat(p.Consts, p.Vars) {
		r.problem(p.Name+"."+v.Names[0], "a value that is no constant of one of the package's types cannot be shown")
	}
	slices.SortFunc(p.Types, func(a, b *doc.Type) int { return cmp.Compare(a.Decl.Pos(), b.Decl.Pos()) })
	functions := slices.Clone(p.Funcs)
	var methods []*doc.Func
	for _, t := range p.Types {
		r.declaredType(p.Name, t)
		if p.Name != shared {
			functions, methods = append(functions, t.Funcs...), append(methods, t.Methods...)
		}
	}
	for _, f := range slices.Concat(inOrder(functions), methods) {
		r.function(p.Name, f)
	}
}

func inOrder(functions []*doc.Func) []*doc.Func {
	return slices.SortedFunc(slices.Values(functions), func(a, b *doc.Func) int { return cmp.Compare(a.Decl.Pos(), b.Decl.Pos()) })
}

func (r *reflection) problem(subject, format string, args ...any) {
	r.problems = append(r.problems, fmt.Errorf("%s: %s", subject, fmt.Sprintf(format, args...)))
}

// lookup returns the SDK's type with a qualified name, or nil.
func (r *reflection) lookup(fqn string) *doc.Type {
	module, name, _ := strings.Cut(fqn, ".")
	if p := r.packages[module]; p != nil {
		if i := slices.IndexFunc(p.Types, func(t *doc.Type) bool { return t.Name == name }); i >= 0 {
			return p.Types[i]
		}
	}
	return nil
}

var exportedName = regexp.MustCompile(`\b(\w+\.)?[A-Z]\w*`)

// qualify spells a type as a program would, and adds the SDK's types in it to named.
func (r *reflection) qualify(module string, expr ast.Expr, named *[]string) string {
	return exportedName.ReplaceAllStringFunc(types.ExprString(expr), func(name string) string {
		if !strings.Contains(name, ".") {
			name = module + "." + name
		}
		if r.lookup(name) != nil && !slices.Contains(*named, name) {
			*named = append(*named, name)
		}
		return name
	})
}
