package trial

import (
	"cmp"
	"slices"
	"strings"

	"example.com/gg/internal/model"
	"example.com/gg/internal/provider"
	"example.com/gg/internal/record"
)

// blame follows a run's record, to tell the faults of gg and of a provider from the model's own failures.
type blame struct {
	// lastTurn holds each agent's, until that agent ends.
	lastTurn map[string]record.TurnOutcome
	// provider is the first fault of a provider that stopped any agent. A parent may go on, but it has not had a fair trial.
	provider *Fault
	// gaveUp are the features that a server refused.
	gaveUp []string
}

func (b *blame) hear(text []byte) {
	line, err := record.Decode(text)
	if err != nil {
		return
	}
	switch event := line.Event.(type) {
	case record.TurnOutcome:
		if b.lastTurn == nil {
			b.lastTurn = map[string]record.TurnOutcome{}
		}
		b.lastTurn[line.Agent] = event
	case record.Warning:
		if event.GaveUp != "" && !slices.Contains(b.gaveUp, event.GaveUp) {
			b.gaveUp = append(b.gaveUp, event.GaveUp)
		}
	case record.AgentEnded:
		b.provider = cmp.Or(b.provider, providerFault(event, b.lastTurn[line.Agent]))
		delete(b.lastTurn, line.Agent)
	case record.SessionSummary:
		// The root agent has no agent_ended unless it finishes.
		b.provider = cmp.Or(b.provider, providerFault(record.AgentEnded{Status: event.Status, Error: event.Error}, b.lastTurn[line.Agent]))
	}
}

// providerFault is nil unless the agent's ending was its provider's doing.
func providerFault(ending record.AgentEnded, last record.TurnOutcome) *Fault {
	kind := model.ErrorKind(strings.TrimPrefix(last.ErrorType, "model_"))
	switch ending.Status {
	case record.AuthError, record.ModelError:
		if kind != model.ContextTooLong && !provider.Declined(ending.Error) {
			return &Fault{ProviderFault, ending.Error}
		}
	case record.Exhausted, record.OverLimit, record.TimedOut:
		// A ceiling is the model's, unless the provider had stopped giving answers.
		if kind == model.Timeout || kind == model.Parse {
			return &Fault{ProviderFault, last.Message}
		}
	}
	return nil
}

// fault is nil if the run is the model's to answer for, as it is if the agent shut gg out of the trial's folders.
func (b *blame) fault(summary record.SessionSummary, shutOut bool) error {
	switch {
	case summary.Status == record.InternalError && !shutOut || summary.Status == record.Canceled:
		return &Fault{GGFault, summary.Error}
	case b.provider != nil:
		return b.provider
	}
	return nil
}
