package provider

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
)

func FuzzStream(f *testing.F) {
	fuzztest.Seed(f, []string{
		`{"choices":[{"delta":{"content":"a","reasoning_details":[{"type":"reasoning.text","index":0,"text":"r"}]}}]}
{"choices":[{"delta":{"tool_calls":[{"index":0,"id":"c","function":{"name":"f","arguments":"{"}}]}}]}
{"choices":[{"delta":{"tool_calls":[{"function":{"arguments":"}"}}]},"finish_reason":"tool_calls"}],"usage":{"prompt_tokens":9,"completion_tokens":2,"prompt_tokens_details":{"cached_tokens":4}}}
[DONE]`,
		`{"type":"message_start","message":{"usage":{"input_tokens":3}}}
{"type":"content_block_start","index":0,"content_block":{"type":"thinking"}}
{"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"r"}}
{"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"c","name":"f","input":{}}}
{"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"{}"}}
{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":2}}
{"type":"message_stop"}`,
		`{"type":"response.output_text.delta","delta":"a"}
{"type":"response.output_item.done","item":{"type":"reasoning","id":"rs_1","summary":[{"text":"r"}],"encrypted_content":"e"}}
{"type":"response.completed","response":{"output":[{"type":"function_call","call_id":"c"},{"type":"message","content":[{"text":"a"}]}],"usage":{"input_tokens":3}}}`,
		`{"type":"message","content":[{"type":"text","text":"a"}],"stop_reason":"end_turn"}`,
		`{"choices":[{"finish_reason":"stop"}],"usage":{"completion_tokens":-1}}`,
		`{"type":"error","error":{"type":"overloaded_error","code":529,"message":"try\nlater"}}`,
	})
	f.Fuzz(func(t *testing.T, stream string) {
		words := refusal(400, []byte(stream)).describe()
		require.NotEmpty(t, words)
		require.NotContains(t, words, "\n")
		for _, reply := range []assembler{&chatReply{attempt: &attempt{}}, &responsesReply{attempt: &attempt{}}, &anthropicReply{attempt: &attempt{}, at: map[int]*anthropicPart{}}} {
			var last bool
			var err error
			for data := range strings.SplitSeq(stream, "\n") {
				if last, err = reply.event([]byte(data)); last || err != nil {
					break
				}
			}
			if err != nil || !reply.finished() {
				continue
			}
			if whole, err := reply.result("name"); err == nil {
				parts := blocksOf(whole.Message)
				require.GreaterOrEqual(t, len(parts), len(whole.Message.Calls)+len(whole.Message.Reasoning))
			}
		}
	})
}
