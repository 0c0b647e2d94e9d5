package agent

import "example.com/gg/internal/workspace/checkpoint"

// background holds the checkpoints for each of an agent's background commands, until the agent has seen it end.
type background struct {
	run   *Run
	scope checkpoint.Scope
	// operation is the call in hand.
	operation string
	running   int
}

func (b *background) returned(id string, ok bool) {
	if id == "shell.start" && ok {
		b.adopt(1)
	}
}

func (b *background) adopt(commands int) {
	for range commands {
		b.running++
		b.run.hold(b.scope)
	}
}

func (b *background) commandEnded() {
	if b.running > 0 && (b.operation == "shell.read" || b.operation == "shell.stop") {
		b.running--
		b.run.keeper.Release(b.scope)
	}
}

func (b *background) close() {
	for ; b.running > 0; b.running-- {
		b.run.keeper.Release(b.scope)
	}
}
