package acpserver

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"github.com/coder/acp-go-sdk"

	"example.com/gg/gg"
	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
	"example.com/gg/internal/ui/slash"
	"example.com/gg/internal/ui/terminal"
)

// session is one conversation.
type session struct {
	id           acp.SessionId
	client       *acp.AgentSideConnection
	conversation *gg.Conversation
	narrator     *narrator
	life         context.Context
	end          context.CancelFunc
	// busy is held for a prompt.
	busy sync.Mutex
	// floor is held by the one who asks for permission, and guards always: the capabilities that are approved for good.
	floor  chan struct{}
	always map[string]bool
}

func newSession(ctx, life context.Context, client *acp.AgentSideConnection, options gg.ConversationOptions) (_ *session, err error) {
	s := &session{client: client, floor: make(chan struct{}, 1), always: map[string]bool{}}
	options.Approve = s.approve
	options.OnDelta = func(agent string, delta gg.Delta) { s.narrator.delta(agent, delta) }
	options.OnEvent = func(data []byte) {
		if line, err := record.Decode(data); err == nil {
			s.narrator.line(line)
		}
	}
	if s.conversation, err = gg.NewConversation(ctx, options); err != nil {
		return nil, err
	}
	s.id = acp.SessionId(s.conversation.ID())
	s.life, s.end = context.WithCancel(life)
	return s, nil
}

func (s *session) close() error {
	s.end()
	return s.conversation.Close()
}

// send outlasts a prompt that is cancelled, whose last updates must still come before its response.
func (s *session) send(update acp.SessionUpdate) {
	_ = s.client.SessionUpdate(s.life, acp.SessionNotification{SessionId: s.id, Update: update}) // a client that has gone ends the server
}

func (s *session) newNarrator(replay bool) *narrator {
	return &narrator{
		send: s.send, folder: s.conversation.Folder(), workspace: s.conversation.About().Workspace, replay: replay,
		agents: map[string]*agent{}, readings: map[string]string{},
	}
}

// greet offers the slash commands, and says which servers did not start.
func (s *session) greet() {
	var offered []acp.AvailableCommand
	for _, command := range slash.Commands() {
		offer := acp.AvailableCommand{Name: command.Name, Description: command.Brief}
		if command.Argument != "" {
			offer.Input = &acp.AvailableCommandInput{Unstructured: &acp.UnstructuredCommandInput{Hint: "[" + command.Argument + "]"}}
		}
		offered = append(offered, offer)
	}
	s.send(acp.SessionUpdate{AvailableCommandsUpdate: &acp.SessionAvailableCommandsUpdate{AvailableCommands: offered}})
	for _, warning := range s.conversation.Warnings() {
		s.newNarrator(false).warn(warning)
	}
}

// replay tells the client all that the run has done.
func (s *session) replay() error {
	runs, id := filepath.Split(s.conversation.Folder())
	n := s.newNarrator(true)
	defer n.cutOff()
	return record.Read(runs, id, n.line)
}

func (s *session) prompt(ctx context.Context, blocks []acp.ContentBlock) (acp.PromptResponse, error) {
	s.busy.Lock()
	defer s.busy.Unlock()
	message, err := messageOf(blocks, s.conversation.About().Workspace)
	if err != nil {
		return acp.PromptResponse{}, refusal(err)
	}
	if call, err := slash.Parse(message); call != nil || err != nil {
		s.send(acp.UpdateAgentMessageText(s.obey(call, err)))
		return acp.PromptResponse{StopReason: acp.StopReasonEndTurn}, nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	s.narrator = s.newNarrator(false)
	result, err := s.conversation.Send(ctx, message)
	switch {
	case ctx.Err() != nil || err == nil && result.Status == gg.Canceled:
		return acp.PromptResponse{StopReason: acp.StopReasonCancelled}, nil
	case err != nil:
		return acp.PromptResponse{}, refusal(err)
	}
	response := acp.PromptResponse{StopReason: acp.StopReasonEndTurn, Meta: acp.Meta{"gg/status": fmt.Appendf(nil, "%q", result.Status)}}
	switch result.Status {
	case gg.Exhausted, gg.TimedOut, gg.LimitExceeded:
		response.StopReason = acp.StopReasonMaxTurnRequests
	case gg.ModelError, gg.AuthError, gg.InternalError:
		return response, acp.NewRequestError(acp.NewInternalError(nil).Code, string(result.Status)+": "+result.Error, nil)
	}
	return response, nil
}

// messageOf joins a prompt's blocks. A file of the workspace is named by its path there.
func messageOf(blocks []acp.ContentBlock, workspace string) (string, error) {
	name := func(uri string) string {
		if address, err := url.Parse(uri); err == nil && address.Scheme == "file" {
			return strings.TrimSuffix(strings.TrimPrefix(address.Path, workspace+"/")+"#"+address.Fragment, "#")
		}
		return uri
	}
	var text, attached string
	for _, block := range blocks {
		var part string
		switch {
		case block.Text != nil:
			part = block.Text.Text
		case block.ResourceLink != nil:
			part = name(block.ResourceLink.Uri)
		case block.Resource != nil && block.Resource.Resource.TextResourceContents != nil:
			resource := block.Resource.Resource.TextResourceContents
			part = name(resource.Uri)
			attached += "\n\n" + part + ":\n" + fenced("", resource.Text)
		default:
			return "", errors.New("gg takes only text and links in a prompt: save the rest in the workspace, and name the file")
		}
		if text != "" && strings.TrimRight(text, " \n") == text && strings.TrimLeft(part, " \n,.") == part {
			text += " "
		}
		text += part
	}
	return strings.TrimSpace(strings.ReplaceAll(text+attached, "\r\n", "\n")), nil
}

// obey returns a command's answer, in Markdown.
func (s *session) obey(call *slash.Call, err error) string {
	var answer slash.Answer
	if err == nil {
		call.Conversation = s.conversation
		answer, err = call.Run()
	}
	if err != nil {
		return fenced("", err.Error())
	}
	var text string
	if answer.Patch != "" {
		text = fenced("diff", answer.Patch) + "\n"
	}
	lines := []string{answer.Text}
	for _, file := range answer.Changes {
		lines = append(lines, file.Change+" "+file.Path)
	}
	if rest := strings.TrimSpace(strings.Join(append(lines, answer.Problems...), "\n")); rest != "" {
		text += fenced("", rest)
	}
	return text
}

func (s *session) approve(ctx context.Context, request gg.ApprovalRequest) (bool, error) {
	select {
	case s.floor <- struct{}{}:
		defer func() { <-s.floor }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	if s.always[request.Capability] {
		return true, nil
	}
	options := []acp.PermissionOption{{OptionId: "yes", Name: "Allow", Kind: acp.PermissionOptionKindAllowOnce}}
	if display.ForAll(request) {
		options = append(options, acp.PermissionOption{
			OptionId: "all", Name: fmt.Sprintf("Allow all %s calls", request.Capability), Kind: acp.PermissionOptionKindAllowAlways,
		})
	}
	options = append(options, acp.PermissionOption{OptionId: "no", Name: "Refuse", Kind: acp.PermissionOptionKindRejectOnce})
	var content []acp.ToolCallContent
	for _, argument := range request.Arguments {
		content = append(content, section(argument.Name, terminal.Visible(argument.Value)))
	}
	id, restore := s.narrator.borrow(request.Agent)
	defer restore()
	question := acp.UpdateToolCall(id, acp.WithUpdateTitle(display.Question(request)), acp.WithUpdateContent(content)).ToolCallUpdate
	response, err := s.client.RequestPermission(ctx, acp.RequestPermissionRequest{
		SessionId: s.id, Options: options, ToolCall: acp.ToolCallUpdate{ToolCallId: id, Title: question.Title, Content: question.Content},
	})
	chosen := response.Outcome.Selected
	if err != nil || chosen == nil {
		return false, ctx.Err() // a client that cannot ask has not approved
	}
	s.always[request.Capability] = chosen.OptionId == "all" && display.ForAll(request)
	return chosen.OptionId == "yes" || s.always[request.Capability], nil
}
