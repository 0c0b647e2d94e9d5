package model

import "time"

// Settings choose a model and say how to call it. They are the `model` section of a profile.
type Settings struct {
	Name            string   `json:"name,omitempty" jsonschema:"The model, as PROVIDER/NAME."`
	BaseURL         string   `json:"baseUrl,omitempty" jsonschema:"The server to call in place of the provider's own."`
	ContextWindow   int      `json:"contextWindow,omitempty" min:"0" jsonschema:"How many tokens the model can read at once."`
	MaxOutputTokens int      `json:"maxOutputTokens,omitempty" min:"0" jsonschema:"The cap on one reply, reasoning included."`
	Temperature     *float64 `json:"temperature,omitempty" min:"0" jsonschema:"The sampling temperature. Sent only if set."`
	Seed            *int64   `json:"seed,omitempty" jsonschema:"The sampling seed. Sent only if set."`
	ReasoningEffort string   `json:"reasoningEffort,omitempty" jsonschema:"How hard the model reasons, in the provider's own words, such as low or high."`
	Images          bool     `json:"images" jsonschema:"Whether the model can see images."`
	Prices          *Prices  `json:"prices,omitempty" jsonschema:"What a million tokens cost. Without prices, cost is unknown."`
}

// Prices are for a million tokens.
type Prices struct {
	Input      float64  `json:"input" min:"0" jsonschema:"The price of input that no cache held."`
	Output     float64  `json:"output" min:"0" jsonschema:"The price of output."`
	CacheRead  *float64 `json:"cacheRead,omitempty" min:"0" jsonschema:"The price of input read from a cache. The default is that of input."`
	CacheWrite *float64 `json:"cacheWrite,omitempty" min:"0" jsonschema:"The price of input written to a cache. The default is that of input."`
}

// Cost is the price of some usage, or nil if there are no prices.
func (p *Prices) Cost(u Usage) *float64 {
	if p == nil {
		return nil
	}
	cached := func(tokens int64, price *float64) float64 {
		if price == nil {
			price = &p.Input
		}
		return float64(tokens) * *price
	}
	total := float64(u.Input)*p.Input + float64(u.Output)*p.Output + cached(u.CacheRead, p.CacheRead) + cached(u.CacheWrite, p.CacheWrite)
	return new(total / 1e6)
}

// Patience is how long a provider is given.
type Patience struct {
	// Call bounds one attempt, and StreamIdle the silence within one.
	Call, StreamIdle time.Duration
	// Retries is how many more attempts follow a 429, a 5xx or a transport failure.
	Retries int
}
