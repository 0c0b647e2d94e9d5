package sandbox

import (
	"context"
	"slices"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/wasm"
	"example.com/gg/internal/workspace/files"
	"example.com/gg/internal/workspace/system"
)

// maxRefusals is how many of a program's refused accesses its model is told of.
const maxRefusals = 5

// equivalents are the operations whose grants hold each action of plain file I/O. A file that is open to be edited can be
// emptied too.
var equivalents = map[system.Action][]string{
	system.Stat: {"files.stat"}, system.Read: {"files.read_file"}, system.List: {"files.list_dir"},
	system.Write: {"files.write_file"}, system.Edit: {"files.edit_file", "files.write_file"},
	system.MakeDir: {"files.make_dir"}, system.Remove: {"files.remove"}, system.Move: {"files.move"}, system.Link: {"files.copy"},
	system.SetMode: {"files.set_mode"}, system.SetTimes: {"files.set_mode"},
}

// plainGate holds one program's plain file I/O to its agent's policy.
type plainGate struct {
	*turn
	guest *wasm.Guest
	// standings are worked out on first need.
	standings map[system.Action]standing
	// answers are the person's, to reads. A library repeats those for what its caller sees as one.
	answers  map[system.Access]error
	refusals []string
}

// standing holds the first operation that an action lacks, and the first that needs approval.
type standing struct{ lacked, asked *operation.Row }

func (p *plainGate) standing(action system.Action) standing {
	s, known := p.standings[action]
	if known {
		return s
	}
	options := p.sandbox.options
	for _, id := range slices.Backward(equivalents[action]) {
		row, _ := operation.Find(id)
		if !options.Grants.Allows(id) && !options.Confinement.Unconfined {
			s.lacked = &row
		} else if options.Grants.Asks(id) {
			s.asked = &row
		}
	}
	// Reading a file tells whether it is there, and a library looks before it reads.
	if action == system.Stat && p.standing(system.Read) == (standing{}) {
		s = standing{}
	}
	p.standings[action] = s
	return s
}

func (p *plainGate) Standing(action system.Action) (granted, free bool) {
	s := p.standing(action)
	return s.lacked == nil, s == standing{}
}

func (p *plainGate) Admit(access system.Access) (err error) {
	if err := p.commit(); err != nil {
		return err
	}
	s := p.standing(access.Action)
	if s.lacked != nil {
		return apierror.New(apierror.Unavailable, "%s", notGranted(*s.lacked))
	}
	if s.asked == nil {
		return nil
	}
	if answer, given := p.answers[access]; given {
		return answer
	}
	arguments := []Argument{{"path", access.Path}, {"by", plainFileIO + " (" + string(access.Action) + ")"}}
	if access.To != "" {
		arguments = slices.Insert(arguments, 1, Argument{"to", access.To})
	}
	ctx := p.ctx
	if deadline := p.sandbox.options.Deadline; !deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	p.guest.OffTheClock(func() { err = p.sandbox.ask(ctx, *s.asked, arguments) })
	if ctx.Err() != nil && p.ctx.Err() == nil {
		err = apierror.New(apierror.LimitExceeded, runOutOfTime)
	}
	if !access.Action.Changes() {
		p.answers[access] = err
	}
	return err
}

func (p *plainGate) Note(access system.Access, refusal *apierror.Error) error {
	if err := p.commit(); err != nil {
		return err
	}
	if refusal != nil && len(p.refusals) < maxRefusals {
		if notice := plainRefused(access, refusal); !slices.Contains(p.refusals, notice) {
			p.refusals = append(p.refusals, notice)
		}
	}
	if tell := p.sandbox.options.OnAccess; tell != nil {
		return tell(access, refusal)
	}
	return nil
}

// mounts is what plain file I/O can reach.
func (s *Sandbox) mounts() system.Options {
	options := system.Options{Workspace: s.files}
	workspace := system.Mount{Host: s.files.Dir(), Guest: files.GuestRoot}
	if s.seesHost() {
		options.Mounts = []system.Mount{workspace, {Host: "/", Guest: "/"}}
		return options
	}
	if !s.options.SDKOnly {
		options.Mounts = append(options.Mounts, workspace)
		if s.hasCommandsDir() {
			options.Mounts = append(options.Mounts, system.Mount{Host: s.files.Dir(), Guest: s.commandsDir})
		}
	}
	options.Mounts, options.Temp = append(options.Mounts, system.Mount{Host: s.temp, Guest: "/tmp"}), s.realTemp
	return options
}

// hasCommandsDir reports whether programs get a second mount of the workspace, so that they can open the paths that commands print.
func (s *Sandbox) hasCommandsDir() bool {
	return !slices.Contains([]string{"", "/", files.GuestRoot}, s.commandsDir) && !launch.Within(s.commandsDir, "/tmp")
}

// openDoor gives a turn its file system.
func (t *turn) openDoor() *plainGate {
	gate := &plainGate{turn: t, standings: map[system.Action]standing{}, answers: map[system.Access]error{}}
	options := t.sandbox.mounts()
	options.Gate, options.OnChange = gate, t.commit
	t.system = system.New(options)
	return gate
}

func (p *plainGate) files(g *wasm.Guest) wasm.FileSystem {
	p.guest = g
	return p.system
}
