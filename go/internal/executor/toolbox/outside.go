package toolbox

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/gg/internal/model"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/text/exact"
)

// imageTypes are those that every provider takes.
var imageTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

// contentBlock is what a model can be told of any of MCP's kinds of content.
type contentBlock struct {
	Type, Text, Data, Blob, MIMEType, URI, Name, Description string
	Resource                                                 *contentBlock
}

// outsideResult words all of an outside tool's reply. show is offered each image, and says whether the model will see it.
func outsideResult(encoded string, show func(model.Image) bool) string {
	var reply tools.Reply
	_ = json.Unmarshal([]byte(encoded), &reply) // package tools encoded it
	var parts []string
	for _, written := range reply.Content {
		var block contentBlock
		_ = json.Unmarshal(written, &block) // a field of another type is left blank
		if text := block.word(show); text != "" {
			parts = append(parts, text)
		}
	}
	if len(reply.Structured) > 0 && !repeats(reply.Structured, reply.Text, parts) {
		parts = append(parts, string(reply.Structured))
	}
	return cmp.Or(strings.Join(parts, "\n"), "ok")
}

func (b contentBlock) word(show func(model.Image) bool) string {
	switch {
	case b.Type == "text":
		return b.Text
	case b.Type == "resource_link":
		return strings.TrimSpace(fmt.Sprintf("[link to %s: %s] %s", b.Name, b.URI, b.Description))
	case b.Resource != nil && b.Resource.Blob == "":
		return "[resource " + b.Resource.URI + "]\n" + b.Resource.Text
	case b.Resource != nil:
		return wordBytes("resource "+b.Resource.URI, b.Resource.MIMEType, b.Resource.Blob, show)
	}
	return wordBytes(b.Type, b.MIMEType, b.Data, show)
}

// wordBytes goes by the bytes, since a provider refuses a whole request for an image that is not what it claims.
func wordBytes(label, stated, encoded string, show func(model.Image) bool) string {
	data, _ := base64.StdEncoding.DecodeString(encoded) // the SDK has refused what does not decode
	switch found := http.DetectContentType(data); {
	case slices.Contains(imageTypes, found) && show(model.Image{MediaType: found, Data: data}):
		return "[" + label + ", shown]"
	case strings.HasPrefix(label, "resource") && strings.HasPrefix(found, "text/") && utf8.Valid(data):
		return "[" + label + "]\n" + string(data)
	}
	return fmt.Sprintf("[%s, not shown: %d bytes of %s]", label, len(data), cmp.Or(stated, "an unknown type"))
}

// repeats reports whether a structured value says no more than the text does. Servers write it out as a block, and some
// wrap a value that is no object as {"result": VALUE}.
func repeats(structured json.RawMessage, whole string, parts []string) bool {
	var value any
	_ = exact.Unmarshal(structured, &value)
	values := []any{value}
	if object, ok := value.(map[string]any); ok && len(object) == 1 && object["result"] != nil {
		values = append(values, object["result"])
	}
	for _, text := range append([]string{whole}, parts...) {
		var written any
		isJSON := json.Valid([]byte(text)) && exact.Unmarshal([]byte(text), &written) == nil
		if slices.ContainsFunc(values, func(value any) bool { return value == text || isJSON && reflect.DeepEqual(value, written) }) {
			return true
		}
	}
	return value == nil
}
