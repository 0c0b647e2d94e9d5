package docs

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"

	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/operation"
)

// Ranking is BM25F (Robertson, Zaragoza and Taylor, 2004), over words as Snowball stems them.

// The fields of an entry.
const (
	inName = iota
	inSynonyms
	inModule
	inSignature
	inBrief
	inDetail
	fields
)

const (
	// saturation and lengthNorm are BM25's k1 and b, at their usual values.
	saturation, lengthNorm = 1.2, 0.75
	// partWeight is what a word counts for where it is only part of one.
	partWeight = 0.2
	// nounWeight scales a type, a module or a second way to make a call, since most searches are for a function.
	nounWeight = 0.5
	// A phrase is a name or a synonym. phraseBonus scales an entry for each word of the longest that the query holds.
	phraseBonus = 0.5
)

var fieldWeights = [fields]float64{inName: 5, inSynonyms: 4, inModule: 1, inSignature: 0.7, inBrief: 1.5, inDetail: 0.3}

// document is an entry's words.
type document struct {
	fields  [fields][]string
	phrases [][]string
}

// word also splits camelCase and snake_case.
var word = regexp.MustCompile(`\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}+|\pN+`)

func stems(texts ...string) []string {
	words := word.FindAllString(strings.Join(texts, " "), -1)
	for i, w := range words {
		words[i] = english.Stem(w, false)
	}
	return words
}

// telling leaves out words such as "the", unless there are no others.
func telling(terms []string) []string {
	if kept := slices.DeleteFunc(slices.Clone(terms), english.IsStopWord); len(kept) > 0 {
		return kept
	}
	return terms
}

func (e *entry) words() *document {
	if e.document != nil {
		return e.document
	}
	prose := []string{e.Detail}
	var add func([]catalogue.Parameter)
	add = func(parameters []catalogue.Parameter) {
		for _, p := range parameters {
			prose = append(prose, p.Name, p.Description)
			add(p.Fields)
		}
	}
	if e.function != nil {
		for _, s := range e.function.Signatures {
			add(s.Parameters)
		}
	}
	if e.declared != nil {
		for _, m := range e.declared.Members {
			prose = append(prose, m.Description)
		}
	}
	row, _ := operation.Find(e.operation())
	e.document = &document{fields: [fields][]string{
		inName: stems(e.name), inSynonyms: stems(row.Synonyms...), inModule: stems(e.module.ID),
		inSignature: stems(e.code()), inBrief: stems(e.Brief), inDetail: stems(prose...),
	}}
	for _, phrase := range append([]string{e.name}, row.Synonyms...) {
		e.document.phrases = append(e.document.phrases, stems(phrase))
	}
	return e.document
}

// frequency is how often a term occurs, weighted by field, and less so in a field that is longer than its mean.
func (d *document) frequency(term string, mean [fields]float64) (sum float64) {
	for f, words := range d.fields {
		count := 0.0
		for _, w := range words {
			if w == term {
				count++
			} else if strings.HasPrefix(w, term) || f == inName && strings.Contains(w, term) {
				count += partWeight
			}
		}
		if count > 0 {
			sum += fieldWeights[f] * count / (1 - lengthNorm + lengthNorm*float64(len(words))/mean[f])
		}
	}
	return sum
}

// longestPhrase is the length of the longest whose words are all among the terms.
func (d *document) longestPhrase(terms []string) (longest int) {
	for _, phrase := range d.phrases {
		if !slices.ContainsFunc(phrase, func(w string) bool { return !slices.Contains(terms, w) }) {
			longest = max(longest, len(phrase))
		}
	}
	return longest
}

// meanLengths counts, for each field, only the entries that have it.
func meanLengths(entries []*entry) (mean [fields]float64) {
	var having [fields]float64
	for _, e := range entries {
		for f, words := range e.words().fields {
			mean[f] += float64(len(words))
			having[f] += float64(min(len(words), 1))
		}
	}
	for f := range mean {
		mean[f] /= max(having[f], 1)
	}
	return mean
}

// rank returns the entries that match any word of the query, best first. One that the query names in full leads.
func (x *Index) rank(query string) []*entry {
	terms := slices.Compact(slices.Sorted(slices.Values(stems(query))))
	mean, scores := meanLengths(x.entries), map[*entry]float64{}
	for _, term := range telling(terms) {
		frequencies := map[*entry]float64{}
		for _, e := range x.entries {
			if frequency := e.words().frequency(term, mean); frequency > 0 {
				frequencies[e] = frequency
			}
		}
		having := float64(len(frequencies))
		rarity := math.Log(1 + (float64(len(x.entries))-having+0.5)/(having+0.5))
		for e, frequency := range frequencies {
			scores[e] += rarity * frequency / (saturation + frequency)
		}
	}
	for e := range scores {
		if scores[e] *= 1 + phraseBonus*float64(e.words().longestPhrase(terms)); e.function == nil || e.function.AliasOf != "" {
			scores[e] *= nounWeight
		}
	}
	// A plain word, such as "exec" or "shell", is not taken for a name.
	if name := strings.TrimSuffix(strings.TrimSpace(query), "()"); len(word.FindAllString(name, 2)) > 1 && !strings.Contains(name, " ") {
		for _, e := range x.filter(func(e *entry) bool {
			return strings.HasSuffix("."+fold(e.key), "."+fold(name)) || e.operation() == name
		}) {
			scores[e] = math.Inf(1)
		}
	}
	ranked := x.filter(func(e *entry) bool { return scores[e] > 0 })
	slices.SortStableFunc(ranked, func(a, b *entry) int { return cmp.Compare(scores[b], scores[a]) })
	return ranked
}
