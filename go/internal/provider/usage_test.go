package provider

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
)

func TestReasoningIsPartOfTheOutput(t *testing.T) {
	for _, usage := range []string{
		`"completion_tokens":5050,"total_tokens":5150,"completion_tokens_details":{"reasoning_tokens":5000}`,
		`"completion_tokens":50,"total_tokens":5150,"completion_tokens_details":{"reasoning_tokens":5000}`,
		`"completion_tokens":50,"total_tokens":5150`,
		`"completion_tokens":50,"completion_tokens_details":{"reasoning_tokens":5000}`,
	} {
		c, _ := serve(t, model.Settings{Name: "openai"}, stream(`{"choices":[{"delta":{"content":"a"}}],"usage":{"prompt_tokens":100,`+usage+`}}`, "[DONE]"))
		assert.Equal(t, model.Usage{Input: 100, Output: 5050}, complete(t, c, ask()).Usage, usage)
	}
}

func TestAReplyThatIsStoppedSaysWhyAndIsBilled(t *testing.T) {
	const (
		chat      = `],"usage":{"prompt_tokens":70,"completion_tokens":9}}`
		responses = `,"usage":{"input_tokens":70,"output_tokens":9}}}`
		anthropic = `},"usage":{"input_tokens":70,"output_tokens":9}}`
	)
	for _, row := range []struct {
		format, event string
		kind          model.ErrorKind
		says          string
	}{
		{"openai", `{"choices":[{"finish_reason":"content_filter"}` + chat, model.Rejected, "a content filter"},
		{"openai", `{"choices":[{"finish_reason":"model_context_window_exceeded"}` + chat, model.ContextTooLong, "window"},
		{"responses", `{"type":"response.completed","response":{"output":[{"type":"message","content":[{"refusal":"No."}]}]` + responses, model.Rejected, "answer: No."},
		{"responses", `{"type":"response.incomplete","response":{"incomplete_details":{"reason":"content_filter"}` + responses, model.Rejected, "a content filter"},
		{"responses", `{"type":"response.failed","response":{"error":{"code":"invalid_prompt","message":"Flagged."}` + responses, model.Rejected, "Flagged."},
		{"responses", `{"type":"response.failed","response":{"error":{"code":"context_length_exceeded","message":"Big."}` + responses, model.ContextTooLong, "Big."},
		{
			"anthropic", `{"type":"message_delta","delta":{"stop_reason":"refusal","stop_details":{"category":"cyber","explanation":"Not that."}` + anthropic,
			model.Rejected, "Not that. (category: cyber)",
		},
		{"anthropic", `{"type":"message_delta","delta":{"stop_reason":"model_context_window_exceeded"` + anthropic, model.ContextTooLong, "window"},
	} {
		c, _ := serve(t, model.Settings{Name: row.format}, stream(row.event))
		request, billed := ask(), model.Usage{}
		request.Wasted = func(usage model.Usage, estimated bool) {
			billed = billed.Plus(usage)
			assert.False(t, estimated)
		}
		_, err := c.Complete(t.Context(), request)
		var failed *model.Error
		require.ErrorAs(t, err, &failed, row.event)
		assert.Equal(t, row.kind, failed.Kind, row.event)
		assert.Contains(t, failed.Message, row.says)
		assert.Equal(t, model.Usage{Input: 70, Output: 9}, billed, row.event)
	}
}

func TestABrokenStreamIsBilled(t *testing.T) {
	forEach(t, func(t *testing.T, format string) {
		broken := step{Text: strings.Repeat("word ", 4000), Usage: model.Usage{Input: 2001}, Drop: true}
		c, _ := serve(t, model.Settings{Name: format}, step{Status: 500}, broken, good)
		request, billed := ask(user(strings.Repeat("long", 2000))), []model.Usage(nil)
		request.Wasted = func(usage model.Usage, estimated bool) {
			billed = append(billed, usage)
			assert.True(t, estimated)
		}
		complete(t, c, request)
		require.Len(t, billed, 1)
		assert.InDelta(t, 2000, billed[0].Input, 10)
		assert.InDelta(t, 5000, billed[0].Output, 600)
	})
}

func TestASilentServerGetsLongerEachTime(t *testing.T) {
	stall := step{Programs: []string{"some program"}, Stall: true}
	c, _ := serve(t, model.Settings{Name: "openai"}, stall, stall, stall)
	c.patience.StreamIdle = 100 * time.Millisecond
	assert.Contains(t, fail(t, c, model.RetryExhausted), "sent nothing for 400ms")
}
