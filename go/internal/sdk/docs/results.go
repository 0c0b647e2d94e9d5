package docs

import (
	"regexp"
	"slices"

	"example.com/gg/internal/language/catalogue"
)

const (
	// explained is how many of the best hits come with the types that they use, in at most typeBytes.
	explained = 3
	typeBytes = 2 << 10
)

// Results words a page of hits, with all that it takes to call the best of them.
func (x *Index) Results(q Query, page Page) string {
	var t text
	t.add(whatWasAsked(q) + "\n" + howMuchIsShown(page))
	var order []Kind
	var hits []*entry
	var imports []string
	lines := map[Kind][]string{}
	for _, hit := range page.Hits {
		e := x.byKey[hit.Key]
		hits, order, imports = append(hits, e), appendNew(order, hit.Kind), appendNew(imports, e.module.Import)
		if lines[hit.Kind] = append(lines[hit.Kind], item("", hit.Key, hit.Summary)); hit.Signature != "" {
			lines[hit.Kind] = append(lines[hit.Kind], "  "+hit.Signature)
		}
	}
	for _, kind := range order {
		t.list(groupTitles[kind], lines[kind])
	}
	t.list(titleUsedTypes, x.declarations(hits))
	t.list(titleImports, imports)
	if page.Total == 0 {
		t.add(modulesAre(keysOf(x.filter(func(e *entry) bool { return e.kind == KindModule }))))
	}
	return t.String()
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// declarations are those of the types that the best hits use, and that are not hits themselves.
func (x *Index) declarations(hits []*entry) (lines []string) {
	seen, room := map[*entry]bool{}, typeBytes
	var use func(*entry)
	use = func(user *entry) {
		for _, e := range x.typesIn(user) {
			if seen[e] {
				continue
			}
			seen[e] = true
			if line := item("", e.key, e.code()); !slices.Contains(hits, e) {
				if len(line) > room {
					continue
				}
				lines, room = append(lines, line), room-len(line)
			}
			use(e)
		}
	}
	for _, hit := range hits[:min(len(hits), explained)] {
		use(hit)
	}
	return lines
}

var identifier = regexp.MustCompile(`[\pL\pN_]+`)

func (x *Index) typesIn(e *entry) []*entry {
	switch {
	case e.function != nil:
		return x.visible(slices.Concat(e.function.Returns, e.function.Types))
	case e.declared != nil && e.loaded: // an arm does not say what a loaded type names
		names := identifier.FindAllString(e.code(), -1)
		return x.filter(func(t *entry) bool {
			return t.declared != nil && t.module.ID == e.module.ID && slices.Contains(names, t.name)
		})
	case e.declared != nil:
		return x.visible(e.declared.Types)
	}
	return nil
}

// code is the entry's signature or declaration, on one line.
func (e *entry) code() string {
	switch {
	case e.function != nil && len(e.function.Signatures) > 0:
		return catalogue.OneLine(e.function.Signatures[0].Text, e.Detail)
	case e.declared != nil:
		return catalogue.OneLine(e.declared.Declaration, "")
	}
	return ""
}
