package window

import (
	"cmp"
	"unicode/utf8"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/model"
)

const (
	// DefaultSize is the size of a window, in tokens, where the profile does not state the model's.
	DefaultSize = 128_000

	// Source code takes about three bytes a token, and prose four. Text outside ASCII can take a token a character.
	bytesPerToken    = 3
	tokensPerMessage = 8
	tokensPerImage   = 1600

	// A provider's count corrects the estimates within these bounds. A count far outside them is not believed.
	minScale, maxScale = 0.75, 4
)

// Estimate guesses a message's size in tokens, erring on the large side.
func Estimate(message model.Message) int {
	tokens := tokensPerMessage + estimateText(message.Text)
	for _, call := range message.Calls {
		tokens += tokensPerMessage + estimateText(call.Arguments)
	}
	for _, reasoning := range message.Reasoning {
		tokens += estimateText(reasoning.Text)
	}
	if message.Image != nil {
		tokens += tokensPerImage
	}
	return tokens
}

func estimateText(text string) int {
	beyondASCII := len(text) - utf8.RuneCountInString(text)
	return (len(text) + beyondASCII/2) / bytesPerToken
}

// meter counts the window's tokens.
type meter struct {
	size int
	// estimate is the sum over the messages, and overhead is for the system prompt and the functions on offer.
	estimate, overhead int
	learnt             learnt
}

// learnt is what the provider has shown of its own counting. Run records store it.
type learnt struct {
	// Scale is its count over the estimate.
	Scale float64 `json:"scale,omitempty"`
	// Size is set once it has refused a request that should have fitted.
	Size int `json:"size,omitempty"`
}

func (m *meter) open(j *journal.Journal, size int) {
	m.size = cmp.Or(size, DefaultSize)
	j.Bind("meter", &m.learnt)
}

func (m *meter) scaled(estimate int) int { return int(float64(estimate) * cmp.Or(m.learnt.Scale, 1)) }

// Size is how many tokens the model can read.
func (m *meter) Size() int { return min(m.size, cmp.Or(m.learnt.Size, m.size)) }

// Tokens is the size of a request that sends the window.
func (m *meter) Tokens() int { return m.scaled(m.estimate + m.overhead) }

// SetSystem says what every request starts with.
func (w *Window) SetSystem(text string, tools []model.Tool) {
	w.system, w.read = leastTokens(text), 0
	for _, message := range w.messages {
		w.read += w.floor(message)
	}
	w.Recount()
	for _, tool := range tools {
		text += tool.Description + string(tool.Parameters)
	}
	w.overhead = Estimate(model.Message{Text: text})
}

// Counted takes the provider's own count of a request that sent the window as it stands.
func (m *meter) Counted(tokens int64) {
	if scale := float64(tokens) / float64(m.estimate+m.overhead); scale >= minScale/2 && tokens <= int64(m.size) {
		m.learnt.Scale = min(max(scale, minScale), maxScale)
	}
}

// Refused says that the provider found the window too long as it stands, so that its true size is less.
func (m *meter) Refused() { m.learnt.Size = max(min(m.Size(), m.Tokens())*9/10, 1) }

// BySource returns where the tokens are.
func (w *Window) BySource() map[string]int {
	tokens := map[string]int{"system": w.scaled(w.overhead)}
	for key, item := range w.items.All() {
		name := string(item.Source)
		if item.View != nil {
			name = string(item.View.Kind) + "_view"
		}
		tokens[name] += w.scaled(Estimate(w.messages[key]))
	}
	return tokens
}
