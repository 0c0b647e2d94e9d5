package gg

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/outside/mcpclient"
	"example.com/gg/internal/record"
)

// MaxMessage is the size of the longest message that a Conversation takes, in bytes.
const MaxMessage = 1 << 20

// ConversationOptions configure a Conversation. Their Task is not used.
type ConversationOptions struct {
	RunOptions
	// MCPServers are more servers by name, each as an mcpServers file would have it. No variable in them is expanded.
	MCPServers map[string]json.RawMessage
	// OnDelta, if set, is given each agent's replies as they are written.
	OnDelta func(agent string, delta Delta)
}

// Delta is the next piece of a reply: its Text, its Kind ("text", "reasoning" or "call"), and whether it is the First of its block.
type Delta = model.Delta

// Conversation is a run with a person at hand, who gives it one task after another. The agent may answer in words, and
// Approve is also asked about each host and path that a command is denied. MCP servers and background commands last
// until Close. It is safe for concurrent use.
type Conversation struct {
	id, runs string
	servers  *mcpclient.Set

	// began are the settings that it began with.
	began *config.Config

	// busy guards what follows it.
	busy    sync.Mutex
	options RunOptions
	current *config.Config
	sitting agent.Sitting
	closed  bool

	mu    sync.Mutex
	about About
	said  []string
}

// About is where a Conversation works, and with what.
type About struct{ Workspace, Model, Language string }

// NewConversation starts one, or with Resume goes on with a run. Nothing is recorded before the first message.
// The error is a *UsageError. The caller must Close it.
func NewConversation(ctx context.Context, options ConversationOptions) (_ *Conversation, err error) {
	c := &Conversation{id: cmp.Or(options.Resume, record.NewID()), options: options.RunOptions}
	c.sitting.Said, c.sitting.Stream = c.Unread, options.OnDelta
	if c.runs, err = options.runs(); err == nil {
		c.began, err = c.settings(&c.options)
	}
	if err == nil {
		c.options.Workspace, err = config.Workspace(c.options.Workspace)
	}
	if err == nil {
		err = c.use(c.began)
	}
	if err == nil {
		c.servers, err = mcpclient.OpenGiven(ctx, options.MCPServers, c.about.Workspace)
	}
	if err != nil {
		return nil, options.refusal(err)
	}
	return c, nil
}

// use takes settings for the next message, unless they would keep it from being worked on.
func (c *Conversation) use(settings *config.Config) error {
	if err := agent.Check(c.options.Workspace, settings, agent.Options{Approve: c.options.Approve}); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.current, c.about = settings, About{c.options.Workspace, settings.Model.Name, settings.Language}
	return nil
}

func (c *Conversation) settings(o *RunOptions) (*config.Config, error) {
	if o.Resume == "" {
		return o.fresh()
	}
	past, err := record.Recall(c.runs, c.id)
	if err != nil {
		return nil, err
	}
	defaults, err := o.personal()
	if err != nil {
		return nil, err
	}
	settings, err := agent.Settings(past.Start, defaults)
	if err != nil {
		return nil, err
	}
	workspace := past.Start.Workspace
	err = o.readjust(&workspace, settings, defaults)
	o.Workspace = workspace
	return settings, err
}

// ID is that of the run.
func (c *Conversation) ID() string { return c.id }

// Folder is where the run's record is, once it has one.
func (c *Conversation) Folder() string { return filepath.Join(c.runs, c.id) }

// Warnings say which of MCPServers did not start.
func (c *Conversation) Warnings() []string { return c.servers.Warnings }

// About says where the next message will be worked on, and with what.
func (c *Conversation) About() About {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.about
}

// Send gives the agent a message, and returns when the agent has ended or ctx has. Either way the conversation can go on.
// The error is a *UsageError, and then the message has not been taken.
func (c *Conversation) Send(ctx context.Context, message string) (*RunResult, error) {
	c.busy.Lock()
	defer c.busy.Unlock()
	if err := checkMessage(message); err != nil {
		return nil, err
	} else if c.closed {
		return nil, &UsageError{errors.New("the conversation is closed")}
	}
	c.options.Task = message
	result, err := c.options.run(ctx, agent.Options{ID: c.id, Sitting: &c.sitting, Tools: c.servers.Servers}, new(*c.current))
	if err == nil {
		c.options.Resume, c.options.Files = c.id, nil
	}
	return result, err
}

func checkMessage(message string) error {
	if strings.TrimSpace(message) == "" {
		return &UsageError{errBlankTask}
	} else if len(message) > MaxMessage {
		return &UsageError{fmt.Errorf("the message is longer than %d MiB: put it in a file, and name that", MaxMessage>>20)}
	}
	return nil
}

// Say leaves a message for the agent's next turn, without waiting. The error is a *UsageError.
func (c *Conversation) Say(message string) error {
	if err := checkMessage(message); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.said = append(c.said, message)
	return nil
}

// Unread takes back the messages of Say that no turn has come for.
func (c *Conversation) Unread() (messages []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	messages, c.said = c.said, nil
	return messages
}

// SetModel waits for Send, and has another model take the next message. The error is a *UsageError, and then nothing has changed.
func (c *Conversation) SetModel(name string) error {
	c.busy.Lock()
	defer c.busy.Unlock()
	settings, only := new(*c.began), RunOptions{Model: name}
	defaults, err := c.options.personal()
	if err == nil {
		err = only.readjust(new(string), settings, defaults)
	}
	if err == nil {
		err = c.use(settings)
	}
	if err != nil {
		return &UsageError{err}
	}
	return nil
}

// Close waits for Send, and ends the servers and the commands.
func (c *Conversation) Close() error {
	c.busy.Lock()
	defer c.busy.Unlock()
	if c.closed {
		return nil
	}
	c.closed = true
	c.servers.Close()
	return c.sitting.Close()
}
