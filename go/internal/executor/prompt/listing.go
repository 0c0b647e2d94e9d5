package prompt

import (
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/text/excerpt"
)

const (
	// ToolBytes is the most that the signatures of outside tools add to a prompt.
	ToolBytes = 5 << 10
	// maxTools spares compiling modules that could hardly fit.
	maxTools = 32
	// maxToolBrief is how many characters of a tool's description are listed.
	maxToolBrief = 160
)

// listing is a module's functions, and its types that listed functions use.
type listing struct {
	Path         string
	Functions    []listed
	Declarations []string
}

type listed struct{ Signature, Brief string }

// explained are the operations whose signatures could mislead without their briefs. The rest go without, to save room.
var explained = []string{"files.read_file", "files.edit_file", "files.search", "shell.start", "shell.read", "views.open_file", "docs.search"}

// Listings are those of the profile's everyday modules, as far as they are granted.
func (p page) Listings() (all []listing) {
	sdk := p.Arm.Catalogue()
	functions, used := map[string][]listed{}, map[string]bool{}
	var use func(names []string)
	use = func(names []string) {
		for _, declared := range sdk.Types {
			if !used[declared.FQN] && slices.Contains(names, declared.FQN) {
				used[declared.FQN] = true
				use(declared.Types)
			}
		}
	}
	for _, f := range sdk.Functions {
		if f.AliasOf == "" && slices.Contains(p.Profile.OpeningTurn.Modules, f.Module) && p.Grants.Allows(f.Operation) {
			if !slices.Contains(explained, f.Operation) {
				f.Brief = ""
			}
			functions[f.Module] = append(functions[f.Module], listed{f.Signatures[0].Text, f.Brief})
			use(slices.Concat(f.Returns, f.Types))
		}
	}
	for _, module := range sdk.Modules {
		l := listing{Path: module.Path}
		local := func(code string) string {
			return strings.ReplaceAll(catalogue.OneLine(code, ""), module.Path+p.Arm.Separator, "")
		}
		for _, f := range functions[module.ID] {
			l.Functions = append(l.Functions, listed{local(f.Signature), f.Brief})
		}
		for _, declared := range sdk.Types {
			if declared.Module == module.ID && used[declared.FQN] {
				l.Declarations = append(l.Declarations, local(declared.Declaration))
			}
		}
		if len(l.Functions)+len(l.Declarations) > 0 {
			all = append(all, l)
		}
	}
	return all
}

// ToolListings are those of the servers that fit whole in what the ones before them left of ToolBytes.
func (p page) ToolListings() (all []listing, _ error) {
	tools, room := maxTools, ToolBytes
	for _, module := range p.Tools {
		if module.Count == 0 || module.Count > tools {
			continue
		}
		tools -= module.Count
		l := toolListing(module)
		text, err := render("listing.tmpl", l)
		if err != nil {
			return nil, err
		}
		if size := len("\n\n## "+l.Path+"\n") + len(text); len(l.Functions) > 0 && size <= room {
			all, room = append(all, l), room-size
		}
	}
	return all, nil
}

var identifier = regexp.MustCompile(`[\pL\pN_]+`)

// toolListing has the first sentence about each tool, and the types that their signatures lead to.
func toolListing(module ToolModule) listing {
	l, types := listing{Path: module.Path}, map[string]string{}
	var named []string
	for _, export := range module.Exports() {
		code := catalogue.OneLine(export.Declaration, export.Comment)
		if export.Kind != language.ExportFunction {
			types[export.Name] = code
			continue
		}
		brief, _, _ := strings.Cut(strings.TrimSpace(export.Comment), "\n")
		l.Functions = append(l.Functions, listed{code, excerpt.Line(strings.TrimSpace(strings.SplitAfter(brief, ". ")[0]), maxToolBrief)})
		named = append(named, identifier.FindAllString(code, -1)...)
	}
	for ; len(named) > 0; named = named[1:] {
		if code, found := types[named[0]]; found {
			delete(types, named[0])
			l.Declarations, named = append(l.Declarations, code), append(named, identifier.FindAllString(code, -1)...)
		}
	}
	return l
}
