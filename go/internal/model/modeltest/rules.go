package modeltest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/model"
)

// decodeStrictly refuses a field that into does not have, such as `stop`.
func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// checkConversation applies the rules that the two APIs, and the servers that imitate them, have between them.
func checkConversation(request Request) error {
	messages := request.Messages
	switch {
	case request.Model == "":
		return errors.New("no model is named")
	case len(messages) == 0 || messages[0].Role != model.User:
		return errors.New("the first message is not the user's")
	case messages[len(messages)-1].Role == model.Assistant:
		return errors.New("the last message is the assistant's")
	}
	var unanswered []string
	used := map[string]bool{}
	for i, message := range messages {
		if message.Role == model.Receipt {
			at := slices.Index(unanswered, message.CallID)
			if at < 0 {
				return fmt.Errorf("message %d answers %q, which is no open call", i, message.CallID)
			}
			unanswered = slices.Delete(unanswered, at, at+1)
			continue
		}
		if len(unanswered) > 0 {
			return fmt.Errorf("message %d comes before the calls %q are answered", i, unanswered)
		}
		if strings.TrimSpace(message.Text) == "" && message.Image == nil && len(message.Calls) == 0 {
			return fmt.Errorf("message %d is empty", i)
		}
		for _, call := range message.Calls {
			var arguments object
			switch {
			case call.ID == "" || call.Name == "" || used[call.ID]:
				return fmt.Errorf("message %d has a call without a name or an id of its own", i)
			case json.Unmarshal([]byte(call.Arguments), &arguments) != nil || arguments == nil:
				return fmt.Errorf("message %d has a call whose arguments are not a JSON object", i)
			}
			used[call.ID], unanswered = true, append(unanswered, call.ID)
		}
	}
	if len(unanswered) > 0 {
		return fmt.Errorf("the calls %q are not answered", unanswered)
	}
	return nil
}

// addImage puts an image in the message whose text it follows, which is how gg sends one.
func (r *Request) addImage(image model.Image, followsText bool) error {
	if !slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, image.MediaType) || len(image.Data) == 0 {
		return fmt.Errorf("an image is empty, or of the type %q", image.MediaType)
	}
	if !followsText {
		r.Messages = append(r.Messages, model.Message{Role: model.User})
	}
	r.Messages[len(r.Messages)-1].Image = &image
	return nil
}
