package memories

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/gg/internal/sdk/argument"
)

// maxKeywords bounds a search, and an excerpt has this many characters before its match and in all.
const maxKeywords, excerptLead, excerptChars = 256, 60, 240

// Hit is a memory that a search found.
type Hit struct {
	Name, Description string
	Matched           []string
	Occurrences       uint32
	Excerpt           string
}

// SearchMemories ranks memories by how many of the keywords they hold, and then by how often.
func (m *Memories) SearchMemories(_ context.Context, keywords []string) ([]Hit, error) {
	if len(keywords) > maxKeywords {
		return nil, errOverLimit("keywords", len(keywords), maxKeywords)
	}
	var words []string
	for _, keyword := range keywords {
		keyword = strings.TrimSpace(keyword)
		if keyword != "" && !slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, keyword) }) {
			words = append(words, keyword)
		}
	}
	if len(words) == 0 {
		return nil, argument.Blank("list of keywords")
	}
	var hits []Hit
	for _, memory := range m.store.All() {
		if hit := match(memory, words); hit.Occurrences > 0 {
			hits = append(hits, hit)
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(len(b.Matched), len(a.Matched)), cmp.Compare(b.Occurrences, a.Occurrences))
	})
	if most := m.store.settings.MaxResults; most > 0 {
		hits = hits[:min(len(hits), most)]
	}
	return hits, nil
}

func match(memory Memory, words []string) Hit {
	hit := Hit{Name: memory.Name, Description: memory.Description}
	head, body := strings.ToLower(memory.Name+"\n"+memory.Description), strings.ToLower(memory.Body)
	first := len(body)
	for _, word := range words {
		lower := strings.ToLower(word)
		if n := strings.Count(head, lower) + strings.Count(body, lower); n > 0 {
			hit.Matched, hit.Occurrences = append(hit.Matched, word), hit.Occurrences+uint32(n)
		}
		if at := strings.Index(body, lower); at >= 0 {
			first = min(first, at)
		}
	}
	// Lower-casing keeps the number of characters, though not of bytes.
	text, start := []rune(memory.Body), 0
	if first < len(body) {
		start = max(utf8.RuneCountInString(body[:first])-excerptLead, 0)
	}
	hit.Excerpt = string(text[start:min(start+excerptChars, len(text))])
	return hit
}
