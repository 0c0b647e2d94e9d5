package model

import (
	"maps"
	"slices"
	"strings"
	"time"
)

// Settings choose a model and say how to call it. They are the `model` section of a profile.
type Settings struct {
	Name            string            `json:"name,omitempty" jsonschema:"The model, as PROVIDER/NAME."`
	BaseURL         string            `json:"baseUrl,omitempty" jsonschema:"The server to call in place of the provider's own."`
	API             string            `json:"api,omitempty" enum:"responses,chat" jsonschema:"Which of OpenAI's APIs to speak. The default is responses at OpenAI and wherever the server asks for it, and chat elsewhere."`
	APIKeyEnv       string            `json:"apiKeyEnv,omitempty" jsonschema:"The environment variable that holds the server's key."`
	HeaderEnv       map[string]string `json:"headerEnv,omitempty" jsonschema:"More headers to send, each with the environment variable that holds its value."`
	ContextWindow   int               `json:"contextWindow,omitempty" min:"0" jsonschema:"How many tokens the model can read at once."`
	MaxOutputTokens int               `json:"maxOutputTokens,omitempty" min:"0" jsonschema:"The cap on one reply, reasoning included."`
	Temperature     *float64          `json:"temperature,omitempty" min:"0" jsonschema:"The sampling temperature. Sent only if set."`
	Seed            *int64            `json:"seed,omitempty" jsonschema:"The sampling seed. Sent only if set."`
	ReasoningEffort string            `json:"reasoningEffort,omitempty" jsonschema:"How hard the model reasons, in the provider's own words, such as low or high."`
	ForceCall       bool              `json:"forceCall,omitempty" jsonschema:"Make the model call a function in each reply. That turns some models' thinking off."`
	Images          bool              `json:"images" jsonschema:"Whether the model can see images."`
	Prices          *Prices           `json:"prices,omitempty" jsonschema:"What a million tokens cost. The default is a known model's list price."`
}

// The values of Settings.API.
const (
	Responses = "responses"
	Chat      = "chat"
)

// Variables names the environment variables whose values the settings would send.
func (s Settings) Variables() []string {
	names := slices.Sorted(maps.Values(s.HeaderEnv))
	if s.APIKeyEnv != "" {
		names = append(names, s.APIKeyEnv)
	}
	return names
}

// Server is the base URL, or else the provider whose own server is called.
func (s Settings) Server() string {
	if s.BaseURL != "" {
		return s.BaseURL
	}
	provider, _, _ := strings.Cut(s.Name, "/")
	return provider
}

// MovedFrom returns the settings without the key and headers of other, unless both call one server.
// It is for settings that began as a copy of other.
func (s Settings) MovedFrom(other Settings) Settings {
	if other.Server() != "" && s.Server() != other.Server() {
		s.APIKeyEnv, s.HeaderEnv = "", nil
	}
	return s
}

// Prices are for a million tokens.
type Prices struct {
	Input      float64  `json:"input" min:"0" jsonschema:"The price of input that no cache held."`
	Output     float64  `json:"output" min:"0" jsonschema:"The price of output."`
	CacheRead  *float64 `json:"cacheRead,omitempty" min:"0" jsonschema:"The price of input read from a cache. The default is that of input."`
	CacheWrite *float64 `json:"cacheWrite,omitempty" min:"0" jsonschema:"The price of input written to a cache. The default is that of input."`
}

// Patience is how long a provider is given.
type Patience struct {
	// Call bounds one attempt, and StreamIdle the silence within one.
	Call, StreamIdle time.Duration
	// Retries is how many more attempts follow a passing failure.
	Retries int
}
