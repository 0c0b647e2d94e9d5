package modeltest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strings"

	"example.com/gg/internal/model"
)

// contentPart is a part of a message in either of OpenAI's APIs.
type contentPart struct {
	Type, Text, Detail string
	Thinking           []contentPart
	// ImageURL is a string in one API, and an object in the other.
	ImageURL     any    `json:"image_url"`
	CacheControl object `json:"cache_control"`
}

func contentParts(content []byte) (parts []contentPart, err error) {
	if bytes.HasPrefix(content, []byte("[")) {
		err = decodeStrictly(content, &parts)
		return parts, err
	}
	parts = make([]contentPart, 1)
	return parts, json.Unmarshal(content, &parts[0].Text)
}

// addContent adds a user's message or a result from one of OpenAI's APIs.
func (r *Request) addContent(next model.Message, content []byte) error {
	parts, err := contentParts(content)
	for _, part := range parts {
		url, _ := part.ImageURL.(string)
		if inner, isObject := part.ImageURL.(object); isObject {
			url, _ = inner["url"].(string)
		}
		if url == "" {
			r.addText(&next, part.Text)
			continue
		}
		mediaType, encoded, _ := strings.Cut(strings.TrimPrefix(url, "data:"), ";base64,")
		data, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil {
			return err
		}
		r.addImage(model.Image{MediaType: mediaType, Data: data})
	}
	return err
}

// headed finds the start of each of the window's messages in a text that joins several.
var headed = regexp.MustCompile(`\n\n[^\n]+\n----\n`)

// addText adds the messages in a text. The first is like next, and all that follow are the user's.
func (r *Request) addText(next *model.Message, text string) {
	add := func(text string) {
		next.Text = text
		r.Messages, *next = append(r.Messages, *next), model.Message{Role: model.User}
	}
	start := 0
	for _, at := range headed.FindAllStringIndex(text, -1) {
		add(text[start:at[0]])
		start = at[0] + len("\n\n")
	}
	add(text[start:])
}

// addImage puts an image in the message whose text it follows, which is how the window holds one.
func (r *Request) addImage(image model.Image) {
	if n := len(r.Messages); n == 0 || r.Messages[n-1].Image != nil || r.Messages[n-1].Role == model.Assistant {
		r.Messages = append(r.Messages, model.Message{Role: model.User})
	}
	r.Messages[len(r.Messages)-1].Image = &image
}
