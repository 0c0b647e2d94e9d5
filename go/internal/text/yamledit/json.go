package yamledit

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var (
	jsonString = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`) })
	// jsonEscape matches a whole run of surrogates as one.
	jsonEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\\u[dD][89a-fA-F]..)+|\\.`) })
)

// Readable respells the escapes of a JSON text that the YAML library refuses: the slash, and surrogates. Each value keeps
// its line and column. Text that is not JSON is returned as it is.
func Readable(text string) string {
	if !json.Valid([]byte(text)) {
		return text
	}
	return jsonString().ReplaceAllStringFunc(text, func(quoted string) string {
		respelled := jsonEscape().ReplaceAllStringFunc(quoted, respell)
		return respelled + strings.Repeat(" ", len(quoted)-len(respelled))
	})
}

// respell never makes an escape longer.
func respell(escape string) string {
	if escape != `\/` && len(escape) < len(`\ud800`) {
		return escape
	}
	var meaning string
	_ = json.Unmarshal([]byte(`"`+escape+`"`), &meaning) // it comes from valid JSON
	return strings.Trim(strconv.QuoteToASCII(meaning), `"`)
}
