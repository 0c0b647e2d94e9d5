package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/window"
)

// maxSummaryAttempts is how often a summary is asked for before the window is compacted without one.
const maxSummaryAttempts = 4

// thinking is the reasoning with which some local models open a reply.
var thinking = regexp.MustCompile(`(?s)^\s*<think>.*?(</think>|$)`)

// compactTool is how another model hands back a compaction under handoff-compaction.
var compactTool = model.Tool{
	Name: "compact", Description: "Hand back the summary, and the files that the agent should have open.",
	Parameters: json.RawMessage(`{"type":"object","properties":{"summary":{"type":"string"},` +
		`"files":{"type":"array","items":{"type":"string"}}},"required":["summary","files"],"additionalProperties":false}`),
}

// summarize asks the agent's own model, or the one named for handoffs, to sum up the window.
// A failure that would stop the agent is returned as the *model.Error that it is.
func (a *agent) summarize(ctx context.Context, strategy string) (window.Compaction, error) {
	for attempt := range maxSummaryAttempts {
		// Barring calls voids the provider's cache, so the first attempt only asks for none.
		reply, err := a.askForSummary(ctx, strategy, attempt > 0)
		failure, failed := errors.AsType[*model.Error](err)
		switch {
		case failed && failure.Kind == model.ContextTooLong:
			a.shed(a.Window.Tokens() * 2 / 3)
		case failed && stops(failure) == nil:
		case err != nil:
			return window.Compaction{}, err
		default:
			if compaction := readSummary(reply); compaction.Summary != "" {
				return compaction, nil
			}
		}
	}
	a.run.warn(a.id, "the model gave no summary, so the window is compacted without one")
	_, last, _ := strings.Cut(a.Window.Summary(), "\n----\n")
	return window.Compaction{Summary: noSummary(last)}, nil
}

func (a *agent) askForSummary(ctx context.Context, strategy string, barCalls bool) (model.Message, error) {
	start, _ := a.marks()
	request, refs := a.request(a.progress.Turns)
	asked := model.Message{Role: model.User, Text: noticeHeading + "\n----\n" + summaryWanted(a.profile, start/12) + a.ofTasks()}
	summarizer, settings := a.profile.model, a.profile.Settings.Model
	if strategy == config.SelfSummarization {
		// The same prefix as the turns before, so that the provider's cache serves it.
		request.Aside, request.TextOnly = asked.Text, barCalls
	} else {
		summarizer, settings = a.profile.summarizer, a.profile.Settings.Compaction.Model
		asked.Text = transcript(request.Messages)
		request.System, request.Messages, request.Tools = handoffBrief(a.profile, start/12, strategy)+a.ofTasks(), []model.Message{asked}, nil
		if strategy == config.HandoffCompaction {
			request.Tools = []model.Tool{compactTool}
		}
		refs = []string{a.run.record.Message(a.id, model.Message{Role: model.System, Text: request.System})}
	}
	a.emitPrompt(record.Prompt{Turn: a.progress.Turns, Compaction: true}, append(refs, a.run.record.Message(a.id, asked)))

	reply, err := a.call(ctx, a.progress.Turns, summarizer, settings, request)
	if err != nil {
		return model.Message{}, err
	}
	if strategy == config.SelfSummarization && !barCalls && len(reply.Message.Calls) > 0 {
		reply.Message = model.Message{} // its text leads up to the call, and sums up nothing
	}
	a.progress.Replies++
	a.emit(record.Reply{Turn: a.progress.Turns, Text: readSummary(reply.Message).Summary, Programs: []string{}, Compaction: true})
	return reply.Message, nil
}

// readSummary takes a compaction from a call of compactTool, or else from the reply's text.
func readSummary(reply model.Message) (compaction window.Compaction) {
	for _, call := range reply.Calls {
		if call.Name == compactTool.Name && json.Unmarshal([]byte(call.Arguments), &compaction) == nil {
			compaction.Summary = strings.TrimSpace(compaction.Summary)
			return compaction
		}
	}
	return window.Compaction{Summary: strings.TrimSpace(thinking.ReplaceAllString(reply.Text, ""))}
}

// transcript writes a window out as one text, for a model that took no part in it.
func transcript(messages []model.Message) string {
	var text strings.Builder
	for _, message := range asText(messages) {
		switch message.Role {
		case model.Assistant:
			fmt.Fprintf(&text, "<agent>\n%s", message.Text)
			for _, call := range message.Calls {
				program, _ := call.Program() // a call that was unusable did nothing worth summing up
				text.WriteString("\n" + program)
			}
			text.WriteString("\n</agent>\n")
		case model.User:
			fmt.Fprintf(&text, "<shown>\n%s\n</shown>\n", message.Text)
		}
	}
	return text.String()
}
