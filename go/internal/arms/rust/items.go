package rust

import (
	"slices"
	"strconv"
	"strings"
)

// item is one declaration in a file, a `mod`, an `impl` or a `trait` that rustc has accepted.
type item struct {
	comment    string
	attributes []token
	// tokens start after the attributes. The one at keywordAt says what is declared.
	tokens    []token
	keywordAt int
}

// splitItems leaves out what is hidden from documentation, or only for tests.
func splitItems(tokens []token) (items []item) {
	for len(tokens) > 0 {
		var it item
		if tokens = it.readAttributes(tokens); len(tokens) == 0 {
			break
		}
		it.tokens, it.keywordAt = tokens, keywordIndex(tokens)
		length := it.length()
		it.tokens, tokens = tokens[:length], tokens[length:]
		if !it.has("#[cfg(test)]") && !it.has("#[doc(hidden)]") {
			items = append(items, it)
		}
	}
	return items
}

// readAttributes takes the documentation and the attributes from the start of tokens, and returns the rest.
func (it *item) readAttributes(tokens []token) []token {
	var lines []string
	for len(tokens) > 0 {
		if tokens[0].kind == docToken {
			lines, tokens = append(lines, docLines(tokens[0].text)...), tokens[1:]
			continue
		}
		at := slices.IndexFunc(tokens, func(t token) bool { return t.text != "#" && t.text != "!" })
		if at < 1 || !tokens[at].opens('[') {
			break
		}
		// With a `!`, an attribute belongs to what encloses it.
		if attribute := tokens[at]; at == 1 {
			it.attributes = append(it.attributes, attribute)
			if parts := attribute.inner; len(parts) == 3 && parts[0].text == "doc" {
				if text, err := strconv.Unquote(parts[2].text); err == nil {
					lines = append(lines, strings.TrimPrefix(text, " "))
				}
			}
		}
		tokens = tokens[at+1:]
	}
	it.comment = strings.TrimSpace(strings.Join(lines, "\n"))
	return tokens
}

func docLines(comment string) (lines []string) {
	if line, isLine := strings.CutPrefix(comment, "///"); isLine {
		return []string{strings.TrimPrefix(line, " ")}
	}
	for line := range strings.SplitSeq(strings.TrimSuffix(comment[len("/**"):], "*/"), "\n") {
		lines = append(lines, strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "*"), " "))
	}
	return lines
}

// keywordIndex passes over an item's visibility and qualifiers.
func keywordIndex(tokens []token) int {
	qualifier := func(t token) bool {
		return slices.Contains([]string{"pub", "async", "unsafe", "extern"}, t.text) || t.kind == literalToken || t.opens('(')
	}
	at := 0
	for at+1 < len(tokens) && (qualifier(tokens[at]) || tokens[at].text == "const" && (tokens[at+1].text == "fn" || qualifier(tokens[at+1]))) {
		at++
	}
	return at
}

// length finds the item's end: a semicolon, or else braces that are neither a value nor a generic argument.
func (it item) length() int {
	var at int
	switch it.keyword() {
	case "const", "static", "type", "use":
		at = slices.IndexFunc(it.tokens, func(t token) bool { return t.text == ";" })
	default:
		at = outsideAngles(it.tokens, func(t token) bool { return t.text == ";" || t.opens('{') })
	}
	if at < 0 {
		return len(it.tokens)
	}
	return max(at, it.keywordAt) + 1
}

// outsideAngles returns the index of the first token that is wanted and not between < and >, or -1.
func outsideAngles(tokens []token, wanted func(token) bool) int {
	depth := 0
	for i, t := range tokens {
		switch {
		case t.text == "<":
			depth++
		case t.text == ">":
			depth--
		case depth <= 0 && wanted(t):
			return i
		}
	}
	return -1
}

func indexOf(tokens []token, text string) int {
	return outsideAngles(tokens, func(t token) bool { return t.text == text })
}

// commaSeparated splits parameters, or the paths of a `use`.
func commaSeparated(tokens []token) (parts [][]token) {
	for at := indexOf(tokens, ","); at >= 0; at = indexOf(tokens, ",") {
		parts, tokens = append(parts, tokens[:at]), tokens[at+1:]
	}
	if len(tokens) > 0 {
		parts = append(parts, tokens)
	}
	return parts
}

func (it item) keyword() string { return it.tokens[it.keywordAt].text }

func (it item) afterKeyword() []token { return it.tokens[it.keywordAt+1:] }

func (it item) name() string {
	for _, t := range it.afterKeyword() {
		if t.kind == wordToken && t.text != "mut" {
			return t.text
		}
	}
	return ""
}

// public is false for `pub(crate)` and its like.
func (it item) public() bool {
	return len(it.tokens) > 1 && it.tokens[0].text == "pub" && !it.tokens[1].opens('(')
}

func (it item) has(attribute string) bool {
	return slices.ContainsFunc(it.attributes, func(t token) bool { return "#"+strings.Join(strings.Fields(t.text), "") == attribute })
}

// head is the item without its body or its semicolon.
func (it item) head() []token {
	if last := len(it.tokens) - 1; last > 0 && (it.tokens[last].text == ";" || it.tokens[last].opens('{')) {
		return it.tokens[:last]
	}
	return it.tokens
}

func (it item) members() []item { return splitItems(it.tokens[len(it.tokens)-1].inner) }
