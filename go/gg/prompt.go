package gg

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/text/nearest"
)

// PromptOptions are the settings of a run that its system prompt depends on.
type PromptOptions struct {
	Options
	// Reply is "tool", the default, "text" for a model that cannot call functions, or "calls" for plain tools and no program.
	Reply string
	// OnWarning, if set, is told each warning that the run would start with, such as a skill that is left out.
	OnWarning func(string)
}

// Prompt returns the system prompt that a run with these options sends first. As in a run, all capabilities are granted by default.
func Prompt(options PromptOptions) (string, error) {
	text, _, err := PromptTools(options)
	return text, err
}

// PlainTool is an operation, or an outside tool, as a model is offered it under the reply mode "calls".
type PlainTool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Parameters is a JSON Schema of type object.
	Parameters json.RawMessage `json:"parameters"`
}

// PromptTools is Prompt, and also returns the plain tools that go with it. There are none unless the reply mode is "calls".
func PromptTools(options PromptOptions) (text string, tools []PlainTool, err error) {
	preview, err := options.preview()
	if err != nil {
		return "", nil, &UsageError{err}
	}
	if options.OnWarning != nil {
		for _, warning := range preview.Warnings {
			options.OnWarning(warning)
		}
	}
	for _, tool := range preview.Tools {
		tools = append(tools, PlainTool(tool))
	}
	return preview.System, tools, nil
}

func (o PromptOptions) preview() (agent.Preview, error) {
	settings, err := o.settings()
	settings.Reply = cmp.Or(strings.ToLower(o.Reply), settings.Reply)
	if modes := []string{config.ReplyTool, config.ReplyText, config.ReplyCalls}; o.Reply != "" && !slices.Contains(modes, settings.Reply) {
		err = errors.Join(err, nearest.Unknown("reply mode", o.Reply, modes))
	}
	workspace, workspaceErr := config.Workspace(o.Workspace)
	servers, serversErr := o.servers()
	if err = errors.Join(err, workspaceErr, serversErr); err != nil {
		return agent.Preview{}, err
	}
	return agent.NewPreview(context.Background(), workspace, settings, agent.Options{Tools: servers})
}
