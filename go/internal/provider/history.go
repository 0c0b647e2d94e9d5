package provider

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode"

	"example.com/gg/internal/model"
)

// forcedCall matches the refusal of a request that makes the model call a function.
var forcedCall = wording(`tool[_ ]?choice`, `forc(ed|es|ing) (tool|function)`)

func blank(text string) bool { return strings.TrimSpace(text) == "" }

// message is what every API makes one message of, or one run of items.
type message struct {
	role model.Role
	// callID and failed belong to a call's result.
	callID string
	failed bool
	parts  []part
}

// part is one of text, an image, a thought and a call.
type part struct {
	text, phase string
	image       *model.Image
	thought     *model.Reasoning
	call        *model.Call
}

// conversation returns the request's messages in a form that every server accepts from the named model.
// What follows a call is part of its result: Mistral refuses a user's message there, and others take it for a new
// task and forget the model's reasoning.
func (a *attempt) conversation(name string, bound binding) (messages []message) {
	for _, m := range a.Messages {
		if blank(m.Text) {
			m.Text = ""
		}
		switch last := len(messages) - 1; {
		case m.Role == model.Receipt:
			m.Text = cmp.Or(m.Text, "ok")
			messages = append(messages, message{role: m.Role, callID: m.CallID, failed: m.Failed, parts: partsOf(m)})
		case m.Text == "" && m.Image == nil && len(m.Calls) == 0:
		case m.Role == model.Assistant:
			messages = append(messages, message{role: m.Role, parts: blocksOf(m)})
		case last >= 0 && messages[last].role != model.Assistant:
			messages[last].parts = append(messages[last].parts, partsOf(m)...)
		default:
			messages = append(messages, message{role: model.User, parts: partsOf(m)})
		}
	}
	if last := len(messages) - 1; a.Aside != "" && last >= 0 && messages[last].role == model.User {
		messages[last].parts = append(messages[last].parts, part{text: a.Aside})
	} else if a.Aside != "" {
		messages = append(messages, message{role: model.User, parts: []part{{text: a.Aside}}})
	}
	a.dropThoughts(messages, name, bound)
	return messages
}

func partsOf(m model.Message) (parts []part) {
	if m.Text != "" {
		parts = append(parts, part{text: m.Text})
	}
	if m.Image != nil {
		parts = append(parts, imageParts(m.Image)...)
	}
	return parts
}

// split joins the texts of a user's message or a result, and lists its images.
func split(parts []part) (text string, images []part) {
	var texts []string
	for _, p := range parts {
		if p.image != nil {
			images = append(images, p)
		} else {
			texts = append(texts, p.text)
		}
	}
	return strings.Join(texts, "\n\n"), images
}

// toolChoice is OpenAI's word for what the model may call, or blank if that is up to the model.
func (a *attempt) toolChoice(force bool) string {
	switch {
	case len(a.Tools) == 0:
	case a.TextOnly || force && a.Aside != "":
		return "none"
	case force && !a.has(unforced):
		// Unlike a named function, this allows several calls, and llama.cpp takes it.
		return "required"
	}
	return ""
}

// asName respells a name that the model made up, such as files.tree, for which a server would refuse the whole request.
func asName(name string) string {
	const longest = 64
	name = strings.Map(func(r rune) rune {
		if r == '-' || r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, name)
	return cmp.Or(name[:min(len(name), longest)], "unnamed")
}

// asObject wraps arguments that are not a JSON object in one, so that the model still sees what it wrote.
func asObject(arguments string) string {
	if json.Valid([]byte(arguments)) && strings.HasPrefix(strings.TrimSpace(arguments), "{") {
		return arguments
	}
	wrapped, _ := json.Marshal(map[string]string{"invalid_arguments": arguments}) // a string always encodes
	return string(wrapped)
}
