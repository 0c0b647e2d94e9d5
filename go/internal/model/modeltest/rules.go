package modeltest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // for image.DecodeConfig
	_ "image/jpeg"
	_ "image/png"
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

// checkConversation applies the rules that the APIs, and the servers that imitate them, have between them.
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
	if err := checkImages(messages); err != nil {
		return err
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

// checkImages applies Anthropic's limits, which are the strictest.
func checkImages(messages []model.Message) error {
	messages = slices.DeleteFunc(slices.Clone(messages), func(m model.Message) bool { return m.Image == nil })
	maxSide := 8000
	if len(messages) > 20 {
		maxSide = 2000
	}
	for _, m := range messages {
		size, format, err := image.DecodeConfig(bytes.NewReader(m.Image.Data))
		switch {
		case err != nil || m.Image.MediaType != "image/"+format:
			return fmt.Errorf("an image is not of its type, %q", m.Image.MediaType)
		case max(size.Width, size.Height) > maxSide:
			return fmt.Errorf("an image has more than %d pixels a side", maxSide)
		case base64.StdEncoding.EncodedLen(len(m.Image.Data)) > 10_000_000:
			return errors.New("an image has more than 10 MB")
		}
	}
	return nil
}
