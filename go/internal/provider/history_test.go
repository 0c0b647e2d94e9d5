package provider

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
)

// talk is a conversation in which each reply has a thought, and shows a view.
type talk struct {
	*testing.T
	c       *caller
	server  *modeltest.Server
	request model.Request
}

func thinker(n int) step { return step{Reasoning: fmt.Sprint("t", n), Programs: []string{"p"}} }

// turn returns the thoughts that were sent.
func (k *talk) turn() (sent []string) {
	reply := complete(k.T, k.c, k.request)
	// As a resumed run would have it.
	stored, err := json.Marshal(reply.Message)
	require.NoError(k, err)
	var message model.Message
	require.NoError(k, json.Unmarshal(stored, &message))
	k.request.Messages = append(append(k.request.Messages, answered(message)...), view(message.Reasoning[0].Text))
	requests := k.server.Requests()
	for _, m := range requests[len(requests)-1].Messages {
		for _, thought := range m.Reasoning {
			sent = append(sent, thought.Text)
		}
	}
	return sent
}

func TestAnEditDropsOnlyTheThinkingThatItVoids(t *testing.T) {
	c, server := serve(t, model.Settings{Name: "anthropic"}, thinker(1), thinker(2), thinker(3), thinker(4), thinker(5), thinker(6), thinker(7))
	k := &talk{t, c, server, ask()}
	k.turn()
	k.turn()
	assert.Equal(t, []string{"t1", "t2"}, k.turn())
	k.request.Messages = slices.DeleteFunc(k.request.Messages, func(m model.Message) bool { return m.Text == view("t2").Text })
	assert.Equal(t, []string{"t1", "t2"}, k.turn(), "only the third came after the view")
	assert.Equal(t, []string{"t1", "t2", "t4"}, k.turn())
	k.request.System += " and more"
	assert.Empty(t, k.turn())
	assert.Equal(t, 5, complete(t, c, k.request).Voided)
}

func TestThinkingThatIsRefusedCostsNoLaterThinking(t *testing.T) {
	for format, refusal := range map[string]string{
		"anthropic": "messages.1.content.0: Invalid `signature` in `thinking` block",
		"responses": "The encrypted content for item rs_0 could not be verified.",
	} {
		c, server := serve(t, model.Settings{Name: format}, thinker(1), refuse(400, refusal), thinker(2), thinker(3))
		k, said := &talk{t, c, server, ask()}, ""
		k.request.GaveUp = func(feature, _ string) { said += feature }
		k.turn()
		assert.Empty(t, k.turn())
		assert.Equal(t, []string{"t2"}, k.turn())
		assert.Equal(t, "earlier reasoning", said)
	}
}

func TestBlocksGoBackInTheirOrder(t *testing.T) {
	for format, want := range map[string]string{
		"anthropic": "thinking text tool_use thinking tool_use",
		"responses": "reasoning function_call reasoning function_call",
	} {
		c, server := serve(t, model.Settings{Name: format}, step{Reasoning: "r", Text: "Two.", Programs: []string{"a", "b"}, Interleaved: true}, thinker(2))
		k := &talk{t, c, server, ask()}
		k.turn()
		assert.Equal(t, []string{"r", "r 2"}, k.turn())
		var kinds []string
		for _, match := range regexp.MustCompile(`"type":"(thinking|tool_use|reasoning|function_call)"|"Two.","type":"(text)"`).FindAllSubmatch(server.Requests()[1].Body, -1) {
			kinds = append(kinds, string(match[1])+string(match[2]))
		}
		assert.Equal(t, want, strings.Join(kinds, " "))
	}
}

func TestHealedTextTakesThePlaceOfItsPieces(t *testing.T) {
	var reply draft
	reply.addText("one", "commentary")
	reply.addCall(model.Call{Name: "f", Arguments: "{}"})
	reply.addText("two", "final_answer")
	m := reply.message()
	call := part{call: &m.Calls[0]}
	assert.Equal(t, []part{{text: "one", phase: "commentary"}, call, {text: "two", phase: "final_answer"}}, blocksOf(m))
	m.Text = "healed!"
	assert.Equal(t, []part{{text: "healed!", phase: "commentary"}, call}, blocksOf(m))
}

func TestATurnsResultsAreInTheCallsResult(t *testing.T) {
	for format, want := range map[string]string{
		"openai":    `"content":"ok\\n\\nView[^"]*one\\n\\nView[^"]*two","tool_call_id":"g1"`,
		"responses": `"output":"ok\\n\\nView[^"]*one\\n\\nView[^"]*two"`,
		"anthropic": `"tool_use_id":"g1"[^\]]*"ok"[^\]]*one[^\]]*two`,
	} {
		c, server := serve(t, model.Settings{Name: format}, good, good)
		request := ask(append(answered(model.Message{Calls: []model.Call{model.Submit("g1", "")}}), view("one"), view("two"))...)
		complete(t, c, request)
		request.Aside = "Sum up."
		complete(t, c, request)
		for _, sent := range server.Requests() {
			assert.Regexp(t, want, string(sent.Body))
			assert.NotContains(t, string(sent.Body), "tool_choice", "that would void the cache")
		}
		last := server.Requests()[1].Messages
		assert.Equal(t, user("Sum up."), last[len(last)-1])
	}
}

func picture(t *testing.T, width, height int, noisy bool) model.Message {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	random := rand.New(rand.NewPCG(1, 1))
	for i := range pixels.Pix {
		if pixels.Pix[i] = 255; noisy && i%4 < 3 {
			pixels.Pix[i] = byte(random.Uint32())
		}
	}
	var data bytes.Buffer
	require.NoError(t, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, pixels))
	m := view("a picture")
	m.Image = &model.Image{MediaType: "image/png", Data: data.Bytes()}
	return m
}

// The server refuses any image that is over a limit.
func TestOversizedImagesAreScaledDown(t *testing.T) {
	small, wide, heavy, damaged := picture(t, 30, 20, false), picture(t, 9000, 90, false), picture(t, 1650, 1650, true), picture(t, 1, 1, false)
	require.Greater(t, len(heavy.Image.Data), 7_500_000)
	damaged.Image.Data = damaged.Image.Data[:10]
	pictures := append(slices.Repeat([]model.Message{picture(t, 50, 2500, false)}, 21), damaged, heavy, wide, small)
	forEach(t, func(t *testing.T, format string) {
		c, server := serve(t, model.Settings{Name: format}, good)
		turn := answered(model.Message{Calls: []model.Call{model.Submit("g1", "")}})
		turn[1].Failed = true
		complete(t, c, ask(append(turn, pictures...)...))
		sent := server.Requests()[0]
		images := slices.DeleteFunc(sent.Messages, func(m model.Message) bool { return m.Image == nil })
		require.Len(t, images, 24)
		assert.Equal(t, small.Image, images[23].Image)
		for _, note := range []string{"9000 by 90 pixels, and is shown at 2000 by 20", "shown at 1650 by 1650", "is damaged"} {
			assert.True(t, bytes.Contains(sent.Body, []byte(note)), note)
		}
	})
}

func TestAGatewayIsAskedToCacheForClaude(t *testing.T) {
	for name, want := range map[string]int{"anthropic/claude-opus-5.5": 3, "qwen/qwen3": 0} {
		c, server := serve(t, model.Settings{Name: "openai/" + name}, good)
		complete(t, c, ask(append(answered(model.Message{Calls: []model.Call{model.Submit("g1", "")}}), view("now"))...))
		assert.Equal(t, want, bytes.Count(server.Requests()[0].Body, []byte(`"cache_control":{"type":"ephemeral"}`)))
	}
}

func TestContentThatIsAListIsReadAndHandedBack(t *testing.T) {
	const thinking = `{"type":"thinking","thinking":[{"type":"text","text":"why"}]}`
	c, server := serve(t, model.Settings{Name: "openai"},
		stream(`{"choices":[{"delta":{"content":[`+thinking+`,{"type":"text","text":"a"}]}}]}`, `{"choices":[{"delta":{"content":"b"}}]}`, "[DONE]"), good)
	reply := complete(t, c, ask()).Message
	assert.Equal(t, []string{"ab", "why"}, []string{reply.Text, reply.Reasoning[0].Text})
	complete(t, c, ask(reply, user("next")))
	assert.Contains(t, string(server.Requests()[1].Body), `"content":[`+thinking+`,{"type":"text","text":"ab"}]`)
}
