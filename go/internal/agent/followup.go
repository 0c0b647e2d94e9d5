package agent

import (
	"os"
	"path/filepath"

	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/delegation"
	"example.com/gg/internal/sdk/window"
	"example.com/gg/internal/workspace/files"
)

// followUp gives the root its next task, if there is one. It comes before any agent starts.
func (r *Run) followUp() {
	if r.options.FollowUp == "" {
		return
	}
	past, sitting := r.record.Past.Summary, r.options.Sitting
	if sitting != nil && past != nil && past.Status == record.Canceled {
		// The person stopped them, and the root has no way to.
		r.tree.DismissSubagents(rootID)
	}
	_, gone := os.Lstat(filepath.Join(r.record.Dir(), tempFolder))
	r.lost = lostSinceLastTask(sitting == nil || !sitting.root.InUse(), gone != nil)
	if err := r.tree.Reopen(delegation.Member{ID: rootID, Profile: r.rootProfile()}, r.task, r.options.FollowUp); err != nil {
		r.fault(err)
	}
}

// dropOldTask gives a new task ceilings of its own, and sees that nothing more is done for the last before the model has read it.
func (a *agent) dropOldTask() {
	p := &a.progress
	p.Inherited, p.ConsecutiveErrors, p.Recent, a.board.Waits = p.Turns, 0, nil, nil
	if t := p.Turn; t != nil {
		if t.CutOff, t.Ending = true, nil; !t.Running {
			t.Notices = append(t.Notices, stoppedBeforeRunning)
		}
	}
}

// catchUp tells the root what has happened since its last task, and takes what the person has written since its last turn.
func (a *agent) catchUp() error {
	r := a.run
	if a.id != rootID {
		return nil
	}
	if r.returning && a.progress.Turns > 0 {
		meanwhile := r.keeper.Meanwhile()
		for _, name := range meanwhile.Edited {
			files.Outdate([]string{filepath.Join(a.Box.Files().Dir(), name)})
		}
		a.Box.Files().TakeOutdated() // the notice names them
		if notice := sinceLastTask(meanwhile, r.lost); notice != "" {
			a.Window.Say(window.Notice, a.progress.Turns, noticeHeading, notice)
		}
	}
	if r.returning = false; r.options.Sitting == nil || r.options.Sitting.Said == nil {
		return nil
	}
	for _, message := range r.options.Sitting.Said() {
		if err := r.tree.Tell(rootID, message); err != nil {
			return err
		}
	}
	return nil
}
