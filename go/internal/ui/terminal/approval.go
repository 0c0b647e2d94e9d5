package terminal

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/display"
)

// An argument is first shown in at most maxArgument lines of maxArgumentLine characters.
const maxArgument, maxArgumentLine = 15, 400

// Asker puts calls to the person, one at a time. It is safe for concurrent use.
type Asker struct {
	screen *Screen
	ask    func(ctx context.Context, question string) (answer string, _ error)
	// floor is held by the one who is asking, and guards always: the capabilities that are approved for good.
	floor  chan struct{}
	always map[string]bool
}

// NewAsker gives its questions to ask, which shows one and returns the line that is typed, in lower case.
func (s *Screen) NewAsker(ask func(ctx context.Context, question string) (string, error)) *Asker {
	return &Asker{screen: s, ask: ask, floor: make(chan struct{}, 1), always: map[string]bool{}}
}

// IsAnswer reports whether a line answers one of an Asker's questions.
func IsAnswer(line string) bool {
	return slices.Contains([]string{"", "y", "yes", "n", "no", "a", "all", "s", "show"}, line)
}

// tty is the controlling terminal.
type tty struct{ keyboard, out *os.File }

// Approver asks on the controlling terminal, so that standard input and output may be anything. It is nil if there is none.
// run, unless it is nil, prints nothing while a question is open.
func Approver(run *Run) func(context.Context, gg.ApprovalRequest) (bool, error) {
	// The terminal is opened twice because measuring it makes a file blocking, and a read must be interruptible.
	keyboard, err := os.Open("/dev/tty")
	if err != nil {
		return nil
	}
	out, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0)
	if err != nil {
		keyboard.Close()
		return nil
	}
	asker := NewScreen(out).NewAsker(tty{keyboard, out}.ask)
	return func(ctx context.Context, request gg.ApprovalRequest) (bool, error) {
		return asker.Approve(ctx, run, request)
	}
}

// Approve shows a call and waits for the answer. An empty line or the end of input is a no.
func (a *Asker) Approve(ctx context.Context, run *Run, request gg.ApprovalRequest) (bool, error) {
	select {
	case a.floor <- struct{}{}:
		defer func() { <-a.floor }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	if a.always[request.Capability] {
		return true, nil
	}
	if run != nil {
		defer run.pause(request.Agent)()
	}
	text, cut := a.screen.call(request, false)
	for {
		choices := "[y]es, [N]o"
		if display.ForAll(request) {
			choices += ", [a]ll " + request.Capability + " calls"
		}
		if cut {
			choices += ", [s]how what was cut"
		}
		answer, err := a.ask(ctx, text+a.screen.strong.Render("Allow it?")+" "+choices+": ")
		switch text = ""; answer {
		case "y", "yes":
			return true, nil
		case "a", "all":
			if display.ForAll(request) {
				a.always[request.Capability] = true
				return true, nil
			}
		case "", "n", "no":
			return false, err
		case "s", "show":
			text, cut = a.screen.call(request, true)
		}
	}
}

// ask returns the line that is typed after the question. What was typed before it is dropped.
func (a tty) ask(ctx context.Context, question string) (string, error) {
	raw, err := a.keyboard.SyscallConn()
	if err != nil {
		return "", err
	}
	var flushErr error
	err = raw.Control(func(fd uintptr) { flushErr = unix.IoctlSetInt(int(fd), unix.TCFLSH, unix.TCIFLUSH) })
	_, writeErr := io.WriteString(a.out, question)
	if err := errors.Join(err, flushErr, writeErr, a.keyboard.SetReadDeadline(time.Time{})); err != nil {
		return "", err
	}
	interrupted := make(chan error, 1)
	stop := context.AfterFunc(ctx, func() { interrupted <- a.keyboard.SetReadDeadline(time.Now()) })
	defer func() {
		if !stop() {
			<-interrupted // or it might cut the next question short
		}
	}()
	var line []byte
	for key := make([]byte, 1); ; line = append(line, key[0]) {
		if _, err := a.keyboard.Read(key); err != nil {
			_, _ = io.WriteString(a.out, "\n") // the terminal may be gone
			return "", ctx.Err()
		}
		if key[0] == '\n' || key[0] == '\r' {
			return strings.ToLower(strings.TrimSpace(string(line))), nil
		}
	}
}

// call sets each line of each argument behind an edge, so that none can pass for gg's own words.
func (s *Screen) call(request gg.ApprovalRequest, whole bool) (text string, cut bool) {
	text = "\n" + s.block("", s.warn.Bold(true), oneLine(display.Question(request)))
	for _, argument := range request.Arguments {
		value := strings.TrimRight(Visible(argument.Value), "\n")
		if !whole {
			short := shortenTo(value, maxArgument, maxArgumentLine)
			value, cut = short, cut || short != value
		}
		text += indent + s.faint.Render(argument.Name) + "\n" + s.block(s.edge(s.warn), s.plain, value)
	}
	return text, cut
}

// Visible is stricter than Printable: it also spells out what takes no room, and spaces that are not the ordinary one.
func Visible(text string) string {
	return spellOut(text, func(r rune) bool { return !strconv.IsPrint(r) })
}

// pause prints what is held of an agent's turn, takes the foot away, and keeps all else back until resume is called.
func (r *Run) pause(id string) (resume func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if a := r.byID[id]; a != nil {
		r.release(a)
	}
	r.write("", false)
	r.backlog = &strings.Builder{}
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		text := r.backlog.String()
		r.backlog = nil
		r.write(text, true)
	}
}
