package board

import (
	"context"
	"slices"
)

// minWorktrees is how many issues may be under way at once, unless more agents than that may run.
const minWorktrees = 16

// Start takes up the work on every issue that is ready or was under way, and on each that becomes ready, until ctx ends.
func (b *Board) Start(ctx context.Context) {
	b.mu.Lock()
	b.ctx = ctx
	b.opening.Lock()
	b.interrupted = map[string]work{}
	for id, w := range b.work.All() {
		if w.Active {
			b.interrupted[id] = w
			b.launch(id)
		}
	}
	b.opening.Unlock()
	err := b.commit()
	b.mu.Unlock()
	if err != nil {
		b.options.Fault(err)
	}
}

// Settle waits until no issue is being worked on, and reports whether any was.
func (b *Board) Settle() (waited bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for ; len(b.running) > 0; waited = true {
		b.sleep(nil)
	}
	return waited
}

// The rest of this file needs the board locked.

// sleep gives up the lock until the next commit, or until wake is closed.
func (b *Board) sleep(wake <-chan struct{}) {
	moved := b.moved
	b.mu.Unlock()
	defer b.mu.Lock()
	select {
	case <-moved:
	case <-wake:
	}
}

// commit starts every issue that can start, saves what has changed, and only then acts on it and tells of it.
func (b *Board) commit() error {
	started := b.begin()
	err := b.options.Journal.Commit()
	if err != nil {
		b.halted, b.news, started = true, nil, nil
	}
	for _, r := range b.news {
		b.tell(r)
	}
	for id, cancel := range b.running {
		if w, _ := b.work.Get(id); w.Stopped {
			cancel()
		}
	}
	for _, id := range started {
		b.launch(id)
	}
	close(b.moved)
	b.news, b.moved = nil, make(chan struct{})
	return err
}

func (b *Board) tell(r report) {
	if b.options.Changed != nil {
		b.options.Changed(r.issue, r.note)
	}
}

// begin marks ready issues as under way, in the order of filing. One whose agent sleeps takes no room, as it may be waiting for the next.
func (b *Board) begin() (started []string) {
	if b.ctx == nil || b.ctx.Err() != nil || b.halted {
		return nil
	}
	room := max(minWorktrees, b.options.MaxParallel)
	for id := range b.running {
		if len(b.waits[id]) == 0 {
			room--
		}
	}
	for id, issue := range b.issues.All() {
		if len(started) >= room {
			break
		}
		if issue.Status != Open || b.running[id] != nil || len(b.pending(issue)) > 0 {
			continue
		}
		w, _ := b.work.Get(id)
		w.begin(fingerprint(issue))
		b.work.Set(id, w)
		issue.Status = InProgress
		b.put(issue, "")
		started = append(started, id)
	}
	return started
}

func (b *Board) launch(id string) {
	ctx, cancel := context.WithCancel(b.ctx)
	b.running[id] = cancel
	r := &runner{board: b, id: id}
	r.work, _ = b.work.Get(id)
	r.issue, _ = b.issues.Get(id)
	go func() {
		defer cancel()
		r.run(ctx)
	}()
}

// put saves an issue, and has it told if there is a new status or a note.
func (b *Board) put(issue Issue, note string) {
	if before, _ := b.issues.Get(issue.ID); before.Status != issue.Status || note != "" {
		b.news = append(b.news, report{issue, note})
	}
	b.issues.Set(issue.ID, issue)
}

// pending returns an issue's blockers that are not done.
func (b *Board) pending(issue Issue) []string {
	return slices.DeleteFunc(slices.Clone(issue.BlockedBy), func(id string) bool {
		blocker, _ := b.issues.Get(id)
		return blocker.Status == Done
	})
}

// underWay reports whether an issue's status is gg's to move on.
func (b *Board) underWay(id string) bool {
	w, _ := b.work.Get(id)
	return w.Active && !w.Stopped
}

// stop takes an issue out of gg's hands. Its agents end at the next commit.
func (b *Board) stop(id string) {
	w, _ := b.work.Get(id)
	w.Stopped = true
	b.work.Set(id, w)
}

func (b *Board) forgetNote(id string) {
	w, _ := b.work.Get(id)
	w.Note = ""
	b.work.Set(id, w)
}
