// Package tools is the host's side of outside tools: servers, whose tools programs call as the functions of a module.
package tools

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"example.com/gg/internal/language/toolschema"
)

const (
	// DefaultTimeout is how long one call may take.
	DefaultTimeout = 60 * time.Second
	// DefaultConcurrent is how many calls a server gets at once.
	DefaultConcurrent = 16
)

// Server is a named set of tools. Agents share it, so Call must be safe for concurrent use.
type Server struct {
	// Description, if any, is in the system prompt. Instructions are only in the documentation of the server's module.
	Name, Description, Instructions string
	Tools                           []toolschema.Tool
	// Call gets a tool's own name and a JSON object. Its error is raised in the program, with the code of an
	// *apierror.Error or else as "other". So is a panic. Once ctx ends, nobody waits for it.
	Call func(ctx context.Context, tool string, arguments json.RawMessage) (Reply, error)
	// Timeout limits each call. Zero means the default.
	Timeout time.Duration
	// Down says why the server did not start. Every call then raises it.
	Down string
	// MaxConcurrent bounds the calls in flight, of all agents. Zero means the default.
	MaxConcurrent int
	// ReadOnly are the tools that the server says change nothing.
	ReadOnly map[string]bool

	makeSlots sync.Once
	slots     chan struct{}
}

// Unavailable stands in for a server that did not start. Its tools are not known, so it has one that tells the reason.
func Unavailable(name, why string) *Server {
	return &Server{
		Name: name, Down: why, Description: "Unavailable, as its server did not start.",
		Tools: []toolschema.Tool{{Name: "status", Description: "Fails with the reason why the server did not start. None of its tools can be called."}},
	}
}

// Reply is what a tool returned.
type Reply struct {
	// Text is the text blocks, joined by line breaks.
	Text string `json:"text"`
	// Content holds MCP content blocks. Without any, Text stands as the one block.
	Content []json.RawMessage `json:"content"`
	// Structured is the tool's JSON value, if it gave one.
	Structured json.RawMessage `json:"structured,omitempty"`
	// IsError has Text raised as the call's failure.
	IsError bool `json:"-"`
}
