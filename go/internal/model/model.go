// Package model is a conversation with a language model, in terms that hold for every provider.
package model

import (
	"context"
	"encoding/json"
	"time"
)

// Model answers requests. It is safe for concurrent use.
type Model interface {
	// Complete makes one model call, retries included. It fails with an *Error, or with ctx's error if ctx ends first.
	Complete(ctx context.Context, request Request) (Reply, error)
}

// Request is one model call.
type Request struct {
	System   string
	Messages []Message
	// Tools are the functions on offer.
	Tools []Tool
	// Aside, if set, follows the messages. It is a request of gg's own for a reply in prose, and no result of a call.
	Aside string
	// TextOnly keeps the tools on offer but has the model call none. Some providers then use no cache.
	TextOnly bool

	// Agent is the id of the agent that asks, and Replies counts the replies that it has had. A replay goes by them.
	Agent   string
	Replies int

	// Progress, if set, is told how many bytes of the reply have come so far.
	Progress func(received int)
	// Stream, if set, is given the reply as it is written. An attempt that fails has given it a part.
	Stream func(Delta)
	// Retrying, if set, is told of each failed attempt that another will follow.
	Retrying func(attempt int, delay time.Duration, cause string)
	// Wasted, if set, is told what a failed attempt took. It is estimated if the server began a reply and gave no count.
	Wasted func(usage Usage, estimated bool)
	// GaveUp, if set, is told once of each feature that the server has turned out to refuse.
	GaveUp func(feature, cause string)
}

// Delta is the next piece of a block. A call's text is its arguments.
type Delta struct {
	Kind BlockKind
	Text string
	// First marks the start of a block.
	First bool
}

// Tool is a function that a model can call.
type Tool struct {
	Name, Description string
	// Parameters is a JSON Schema of type object.
	Parameters json.RawMessage
}

// Role is who a message is from.
type Role string

// The roles. A receipt answers one call of the assistant message before it.
const (
	System    Role = "system"
	User      Role = "user"
	Assistant Role = "assistant"
	Receipt   Role = "tool"
)

// Message is one item of a conversation. Run records store it, so its JSON form is a stored format.
type Message struct {
	Role  Role   `json:"role"`
	Text  string `json:"text,omitempty"`
	Image *Image `json:"image,omitempty"`
	// Calls and Reasoning belong to an assistant's message.
	Calls     []Call      `json:"calls,omitempty"`
	Reasoning []Reasoning `json:"reasoning,omitempty"`
	// Order is that of an assistant's blocks. Without it, the reasoning comes first, then the text, then the calls.
	Order []Block `json:"order,omitempty"`
	// CallID is the call that a receipt answers.
	CallID string `json:"callId,omitempty"`
	// Failed marks a plain tool's result that is an error.
	Failed bool `json:"failed,omitempty"`
}

// Block stands for the next part of one kind in a message.
type Block struct {
	Kind BlockKind `json:"kind"`
	// Size is how many bytes of the text a TextBlock takes, and Phase is OpenAI's label for them.
	Size  int    `json:"size,omitempty"`
	Phase string `json:"phase,omitempty"`
}

// BlockKind is what a block holds.
type BlockKind string

// The kinds of block.
const (
	ReasoningBlock BlockKind = "reasoning"
	TextBlock      BlockKind = "text"
	CallBlock      BlockKind = "call"
)

// Image is a picture in a user's message or a receipt.
type Image struct {
	MediaType string `json:"mediaType"`
	Data      []byte `json:"data"`
}

// Call is a function call as the model wrote it.
type Call struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments is meant to be a JSON object, but may be any text.
	Arguments string `json:"arguments"`
}

// Reasoning is what a model thought before it answered. It is never searched for code.
type Reasoning struct {
	// Model is the PROVIDER/NAME that wrote it. No other model is sent it.
	Model string `json:"model"`
	// Text is the part that a person can read.
	Text string `json:"text,omitempty"`
	// Raw is whatever the provider needs to hand it back unchanged.
	Raw json.RawMessage `json:"raw,omitempty"`
	// Prefix is the digest of the request that it answered, if it is valid only while all of that stays unchanged.
	Prefix string `json:"prefix,omitempty"`
}

// Reply is a model's whole answer.
type Reply struct {
	Message Message
	Usage   Usage
	// CutOff says that the output cap ended the reply.
	CutOff bool
	// Voided counts the earlier reasoning that the request left out, as what came before it has changed.
	Voided int
}

// Usage counts tokens. The three kinds of input do not overlap, and reasoning is part of the output.
type Usage struct {
	Input      int64 `json:"inputTokens"`
	CacheRead  int64 `json:"cacheReadTokens"`
	CacheWrite int64 `json:"cacheWriteTokens"`
	Output     int64 `json:"outputTokens"`
}

// Prompt is the size of the whole request.
func (u Usage) Prompt() int64 { return u.Input + u.CacheRead + u.CacheWrite }

// Plus is the sum of two counts.
func (u Usage) Plus(v Usage) Usage {
	return Usage{u.Input + v.Input, u.CacheRead + v.CacheRead, u.CacheWrite + v.CacheWrite, u.Output + v.Output}
}
