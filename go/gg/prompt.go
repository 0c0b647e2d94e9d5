package gg

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/nearest"
	"example.com/gg/internal/prompt"
)

// PromptOptions are the settings of a run that its system prompt depends on.
type PromptOptions struct {
	Options
	// Reply is "tool", the default, or "text" for a model that cannot call functions.
	Reply string
}

// Prompt returns the system prompt that a run with these options sends first. As in a run, all capabilities are granted by default.
func Prompt(options PromptOptions) (string, error) {
	facts, err := options.facts()
	if err != nil {
		return "", &UsageError{err}
	}
	return prompt.System(facts)
}

func (o PromptOptions) facts() (prompt.Facts, error) {
	settings := config.Default()
	err := o.configure(settings)
	settings.Reply = cmp.Or(strings.ToLower(o.Reply), settings.Reply)
	if o.Reply != "" && settings.Reply != config.ReplyTool && settings.Reply != config.ReplyText {
		err = errors.Join(err, nearest.Unknown("reply mode", o.Reply, []string{config.ReplyTool, config.ReplyText}))
	}
	if err != nil {
		return prompt.Facts{}, err
	}
	workspace, err := config.Workspace(o.Workspace)
	if err != nil {
		return prompt.Facts{}, err
	}
	servers, err := o.servers()
	if err != nil {
		return prompt.Facts{}, err
	}
	return agent.FirstPrompt(context.Background(), workspace, settings, servers)
}
