package docs

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"example.com/gg/internal/language/catalogue"
)

const (
	// DefaultLimit is the hits on one page, and LongPage the most that gg itself shows at once.
	DefaultLimit = 20
	LongPage     = 100
	// maxRequestBytes bounds a name, or a query with its filters.
	maxRequestBytes = 2048
)

// Query is one search. Its filters combine.
type Query struct {
	Text string
	// Modules are ids or paths, any of which may match.
	Modules []string
	// Type keeps one type and the functions that use it.
	Type string
	Kind Kind
	// Offset is how many hits to skip.
	Offset, Limit uint32
}

// Hit is the WIT record doc-hit.
type Hit struct {
	Key     string
	Kind    Kind
	Module  string
	Name    string
	Summary string
}

// Page is the WIT record doc-page.
type Page struct {
	Total  uint32
	Offset uint32
	Hits   []Hit
}

// Search returns one page of the matches, best first.
func (x *Index) Search(q Query) (Page, error) {
	if err := q.validate(); err != nil {
		return Page{}, err
	}
	type match struct {
		*entry
		score
	}
	words, types := wordsOf(q.Text), x.resolve(q.Type)
	var matches []match
	for _, e := range x.entries {
		if !q.keeps(e, types) {
			continue
		}
		if s := e.score(words); s.words > 0 || blank(q.Text) {
			matches = append(matches, match{e, s})
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int {
		return cmp.Or(b.words-a.words, slices.Compare(b.inField[:], a.inField[:]))
	})
	page := Page{Total: uint32(len(matches)), Offset: q.Offset, Hits: []Hit{}}
	matches = matches[min(q.Offset, page.Total):]
	for _, m := range matches[:min(len(matches), int(q.Limit))] {
		page.Hits = append(page.Hits, Hit{Key: m.key, Kind: m.kind, Module: m.module.ID, Name: m.name, Summary: m.Brief})
	}
	return page, nil
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func (q Query) validate() error {
	switch size := len(q.Text) + len(q.Type) + len(strings.Join(q.Modules, " ")); {
	case size > maxRequestBytes:
		return errTooLong("search", size)
	case q.Kind != "" && !slices.Contains(kinds, q.Kind):
		return errUnknownKind(q.Kind)
	case blank(q.Text) && len(q.Modules) == 0 && blank(q.Type) && q.Kind == "":
		return errEmptySearch()
	case q.Limit == 0:
		return errZeroLimit()
	}
	return nil
}

// keeps applies the filters. types is what q.Type names.
func (q Query) keeps(e *entry, types []*entry) bool {
	switch {
	case q.Kind != "" && e.kind != q.Kind:
		return false
	case len(q.Modules) > 0 && !slices.Contains(q.Modules, e.module.ID) && !slices.Contains(q.Modules, e.module.Path):
		return false
	case blank(q.Type):
		return !e.indirect
	}
	return slices.ContainsFunc(types, func(t *entry) bool {
		return t.kind == KindType && (t == e || e.function != nil && (e.function.Receiver == t.key || slices.Contains(typesOf(e.function), t.key)))
	})
}

// wordsOf splits a query, without the punctuation round each word and without repeats.
func wordsOf(query string) []string {
	var words []string
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		word = cmp.Or(strings.TrimFunc(word, unicode.IsPunct), word)
		if !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

// The places where a word can match, best first.
const (
	wholeName = iota
	inName
	inSignature
	inBrief
	inDetail
	places
)

// score counts the words that match, in all and by the best place of each.
type score struct {
	words   int
	inField [places]int
}

func (e *entry) score(words []string) score {
	signature, detail := e.searchText()
	name, brief := fold(e.name), strings.ToLower(e.Brief)
	var s score
	for _, word := range words {
		folded := cmp.Or(fold(word), word)
		switch {
		case strings.HasSuffix("."+fold(e.key), "."+folded) || word == e.operation():
			s.inField[wholeName]++
		case strings.Contains(name, folded):
			s.inField[inName]++
		case strings.Contains(signature, word):
			s.inField[inSignature]++
		case strings.Contains(brief, word):
			s.inField[inBrief]++
		case strings.Contains(detail, word):
			s.inField[inDetail]++
		default:
			continue
		}
		s.words++
	}
	return s
}

// searchText is, in lower case, the entry's code with its parameters' names, and its detail with their descriptions.
func (e *entry) searchText() (signature, detail string) {
	code, prose := []string{e.key}, []string{e.Detail}
	var add func([]catalogue.Parameter)
	add = func(parameters []catalogue.Parameter) {
		for _, p := range parameters {
			code, prose = append(code, p.Name), append(prose, p.Description)
			add(p.Fields)
		}
	}
	if e.function != nil {
		for _, s := range e.function.Signatures {
			code = append(code, s.Text)
			add(s.Parameters)
		}
	}
	if e.declared != nil {
		code = append(code, e.declared.Declaration)
		for _, m := range e.declared.Members {
			prose = append(prose, m.Description)
		}
	}
	return strings.ToLower(strings.Join(code, "\n")), strings.ToLower(strings.Join(prose, "\n"))
}
