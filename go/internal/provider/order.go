package provider

import (
	"slices"

	"example.com/gg/internal/model"
)

// draft is a reply whose blocks are being noted in order.
type draft struct{ model.Message }

func (d *draft) addThought(thought model.Reasoning) {
	d.Reasoning, d.Order = append(d.Reasoning, thought), append(d.Order, model.Block{Kind: model.ReasoningBlock})
}

func (d *draft) addText(text, phase string) {
	d.Text, d.Order = d.Text+text, append(d.Order, model.Block{Kind: model.TextBlock, Size: len(text), Phase: phase})
}

func (d *draft) addCall(call model.Call) {
	d.Calls, d.Order = append(d.Calls, call), append(d.Order, model.Block{Kind: model.CallBlock})
}

// message states the order only if it is not the usual one.
func (d *draft) message() model.Message {
	if d.Role = model.Assistant; slices.Equal(d.Order, usualOrder(d.Message)) {
		d.Order = nil
	}
	return d.Message
}

func usualOrder(m model.Message) []model.Block {
	order := slices.Repeat([]model.Block{{Kind: model.ReasoningBlock}}, len(m.Reasoning))
	if m.Text != "" {
		order = append(order, model.Block{Kind: model.TextBlock, Size: len(m.Text)})
	}
	return append(order, slices.Repeat([]model.Block{{Kind: model.CallBlock}}, len(m.Calls))...)
}

// blocksOf takes a reply apart again. If its text has been healed since, all of it goes where it began.
func blocksOf(m model.Message) (parts []part) {
	size := 0
	for _, block := range m.Order {
		size += max(block.Size, 0)
	}
	unchanged := size == len(m.Text)
	// The usual order takes whatever the stated one leaves.
	for _, block := range slices.Concat(m.Order, usualOrder(m)) {
		switch {
		case block.Kind == model.ReasoningBlock && len(m.Reasoning) > 0:
			parts, m.Reasoning = append(parts, part{thought: &m.Reasoning[0]}), m.Reasoning[1:]
		case block.Kind == model.CallBlock && len(m.Calls) > 0:
			call := model.Call{ID: m.Calls[0].ID, Name: asName(m.Calls[0].Name), Arguments: asObject(m.Calls[0].Arguments)}
			parts, m.Calls = append(parts, part{call: &call}), m.Calls[1:]
		case block.Kind == model.TextBlock:
			end := len(m.Text)
			if unchanged {
				end = min(max(block.Size, 0), end)
			}
			if !blank(m.Text[:end]) {
				parts = append(parts, part{text: m.Text[:end], phase: block.Phase})
			}
			m.Text = m.Text[end:]
		}
	}
	return parts
}
