package gates_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
)

// moves are a conversation's turns, each as a program's statement and as a plain call.
var moves = [][3]string{
	{`views.openFile("first.txt")`, "views_open_file", `{"path":"first.txt"}`},
	{`views.openFile("second.txt")`, "views_open_file", `{"path":"second.txt"}`},
	{`views.openFile("dot.gif")`, "views_open_file", `{"path":"dot.gif"}`},
	{`views.close("second.txt")`, "views_close", `{"selector":"second.txt"}`},
	{`views.openFile("bulk1.txt")`, "views_open_file", `{"path":"bulk1.txt"}`},
	{`views.openFile("bulk2.txt")`, "views_open_file", `{"path":"bulk2.txt"}`},
	{`views.openFile("first.txt")`, "views_open_file", `{"path":"first.txt"}`},
	{`session.finish("Done.")`, "session_finish", `{"summary":"Done."}`},
}

// converse has a model that thinks in every turn make the moves. The server fails the test for any request that it would refuse.
func converse(t *testing.T, name, reply string) (requests []modeltest.Request, events []record.Event) {
	workspace, settings := t.TempDir(), filepath.Join(t.TempDir(), "gg.yaml")
	bulk := strings.Repeat("a line of the bulk\n", 3200)
	for file, text := range map[string]string{
		"first.txt": "The first.\n", "second.txt": "The second.\n", "bulk1.txt": bulk, "bulk2.txt": bulk,
		"dot.gif": "GIF89a\x01\x00\x01\x00\x00\x00\x00;",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(workspace, file), []byte(text), 0o600))
	}
	require.NoError(t, os.WriteFile(settings, []byte("model: {contextWindow: 68000}\n"), 0o600))
	turn := 0
	server := modeltest.Serve(t, func(request modeltest.Request) modeltest.Step {
		if strings.Contains(request.Messages[len(request.Messages)-1].Text, "replaced by a summary") {
			return modeltest.Step{Reasoning: "summing", Text: "I have read it all."}
		}
		move := moves[min(turn, len(moves)-1)]
		turn++
		step := modeltest.Step{Reasoning: fmt.Sprint(turn), Calls: []model.Call{{Name: move[1], Arguments: move[2]}}}
		if reply == "tool" {
			step.Calls = []model.Call{model.Submit("", `import { session, views } from "gg"; `+move[0])}
		}
		return step
	})
	result, err := gg.Run(t.Context(), gg.RunOptions{
		Options: gg.Options{Language: "javascript", Workspace: workspace, Config: settings}, Task: "Read.",
		Model: name, BaseURL: server.URL(name), Reply: reply, Runs: t.TempDir(), MaxTurns: len(moves),
		OnEvent: func(data []byte) {
			line, err := record.Decode(data)
			assert.NoError(t, err)
			events = append(events, line.Event)
		},
	})
	require.NoError(t, err)
	require.Equal(t, gg.Completed, result.Status, result.Error)
	return server.Requests(), events
}

func thoughts(request modeltest.Request) (all string) {
	for _, message := range request.Messages {
		for _, reasoning := range message.Reasoning {
			all += reasoning.Text
		}
	}
	return all
}

func TestEachWireFormatTakesClosedViewsAndACompaction(t *testing.T) {
	if !slices.ContainsFunc(gg.Languages(), func(l gg.Language) bool { return l.ID == "javascript" }) {
		t.Skip("its programs are in JavaScript")
	}
	for _, name := range modeltest.Models {
		for _, reply := range []string{"tool", "calls"} {
			t.Run(name+"/"+reply, func(t *testing.T) {
				requests, events := converse(t, name, reply)
				require.Len(t, requests, len(moves)+1, "one is for the summary")
				var sent []string
				for _, request := range requests {
					sent = append(sent, thoughts(request))
					assert.NotContains(t, string(request.Body), "tool_choice")
				}
				want := []string{"", "1", "12", "123", "1234", "12345", "123456", "", "7"}
				if requests[0].Provider == "anthropic" {
					// The closed view came before the third and the fourth.
					want[4], want[5], want[6] = "12", "125", "1256"
				}
				assert.Equal(t, want, sent)
				assert.Contains(t, string(requests[3].Body), "The second.")
				assert.NotContains(t, string(requests[4].Body), "The second.")
				assert.True(t, slices.ContainsFunc(requests[4].Messages, func(m model.Message) bool { return m.Image != nil }))
				assert.Contains(t, string(requests[7].Body), "I have read it all.")
				for _, event := range events {
					if outcome, ended := event.(record.TurnOutcome); ended {
						assert.Empty(t, outcome.ErrorType, outcome.Message)
					}
					assert.IsNotType(t, record.Warning{}, event)
				}
			})
		}
	}
}
