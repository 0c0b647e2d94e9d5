// Package chat is `gg chat`: a conversation at the terminal. What has happened scrolls away as any output does, and the
// last lines hold what the agent is busy with, and the editor.
package chat

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/gg/gg"
	"example.com/gg/internal/record"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/ui/slash"
	"example.com/gg/internal/ui/terminal"
)

const (
	frameTime = 80 * time.Millisecond
	keys      = "Enter sends, also while the agent works. Alt-Enter, or \\ and Enter, starts a new line. Up and Down bring back what you sent before. " +
		"Ctrl-C stops the agent. Ctrl-D or /exit leaves."
)

// chat is the Bubble Tea model. Only Update changes it.
type chat struct {
	ctx          context.Context
	conversation *gg.Conversation
	screen       *terminal.Screen
	out          *outbox
	editor       *editor
	// display is that of the task in hand.
	display atomic.Pointer[terminal.Run]
	jobs    sync.WaitGroup

	// stop is nil unless a task or a command is in hand, and queue holds the lines that wait for its end.
	stop  context.CancelFunc
	queue []string
	// answer takes that of the open question.
	answer chan<- string
	foot   []string
	// warned says that the last key was a Ctrl-C with nothing to stop.
	warned, leaving bool
}

type (
	// begin is the first message, and ended follows a task or a command. refused is a task that was not taken.
	begin struct{}
	ended struct{ refused string }
	// asked opens a question, or with a nil channel closes it.
	asked struct{ answer chan<- string }
	frame struct{}
)

// Run holds a conversation on standard input and output, which must be a terminal. first, unless it is empty, is the first task.
// It returns the run's id, or "" if nothing was recorded.
func Run(ctx context.Context, options gg.RunOptions, first string) (id string, err error) {
	c := &chat{ctx: ctx, screen: terminal.NewScreen(os.Stdout), out: newOutbox()}
	asker := c.screen.NewAsker(c.ask)
	options.Approve = func(ctx context.Context, request gg.ApprovalRequest) (bool, error) {
		return asker.Approve(ctx, c.display.Load(), request)
	}
	options.OnEvent = func(line []byte) { _ = c.display.Load().Line(line) } // the outbox takes everything
	options.OnProgress = func(agent string, received int) { c.display.Load().Progress(agent, received) }
	c.conversation, err = gg.NewConversation(ctx, gg.ConversationOptions{
		RunOptions: options, OnDelta: func(agent string, delta gg.Delta) { c.display.Load().Stream(agent, delta) },
	})
	if err != nil {
		return "", err
	}
	runs, about := filepath.Dir(c.conversation.Folder()), c.conversation.About()
	var past *record.Past
	if options.Resume != "" {
		past, err = record.Recall(runs, options.Resume)
	}
	if err == nil {
		began := time.Now()
		c.editor = newEditor(func() []string { return earlierTasks(runs, about.Workspace, began) })
		c.out.print(c.screen.Welcome(about, past))
		if first != "" {
			c.editor.remember(first)
			c.queue = append(c.queue, first)
		}
		err = c.serve()
	}
	if closeErr := c.conversation.Close(); err == nil {
		err = closeErr
	}
	if _, absent := os.Stat(c.conversation.Folder()); absent != nil {
		return "", err
	}
	return c.conversation.ID(), err
}

func (c *chat) serve() error {
	var cancel context.CancelFunc
	c.ctx, cancel = context.WithCancel(c.ctx)
	program := tea.NewProgram(c, tea.WithoutSignalHandler(), tea.WithWindowSize(80, 24))
	context.AfterFunc(c.ctx, program.Quit)
	go c.out.deliver(c.ctx, program)
	_, err := program.Run()
	cancel()
	c.jobs.Wait()
	return err
}

func (c *chat) Init() tea.Cmd { return func() tea.Msg { return begin{} } }

func (c *chat) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case begin:
		c.next()
	case ended:
		c.stop()
		c.stop, c.foot = nil, nil
		if message.refused != "" && c.editor.empty() {
			c.editor.insert(message.refused)
		}
		c.next()
	case asked:
		c.answer, c.foot = message.answer, nil
	case frame:
		if display := c.display.Load(); display != nil {
			c.foot = display.Foot()
		}
	case tea.KeyPressMsg:
		return c, c.press(message)
	default:
		return c, c.editor.update(message)
	}
	return c, nil
}

func (c *chat) press(key tea.KeyPressMsg) tea.Cmd {
	warned := c.warned
	switch c.warned = false; key.String() {
	case "ctrl+c":
		switch {
		case c.stop != nil:
			c.stop()
		case !c.editor.empty():
			c.editor.take()
		case warned:
			c.leave()
		default:
			c.warned = true
		}
	case "ctrl+z":
		return tea.Suspend
	case "ctrl+d":
		if !c.editor.empty() {
			return c.editor.update(key)
		}
		c.enqueue("/exit")
	case "enter", "ctrl+j":
		if !c.editor.continues() {
			c.enter(c.editor.take())
		}
	default:
		return c.editor.update(key)
	}
	return nil
}

// enter deals with a line. One that was being typed as a question came is no answer, and is a message like any other.
func (c *chat) enter(line string) {
	if answer := strings.ToLower(line); c.answer != nil && terminal.IsAnswer(answer) {
		c.out.print(c.screen.Remark("→ " + cmp.Or(answer, "no")))
		c.answer <- answer
		c.answer = nil
		return
	}
	if line == "" {
		return
	}
	c.editor.remember(line)
	call, err := slash.Parse(line)
	c.queue = slices.DeleteFunc(c.queue, isExit) // who has more to say is not leaving
	switch {
	case err != nil && !isExit(line):
		c.out.print(c.screen.Said(line) + c.screen.Complaint(err.Error()))
	case c.display.Load() == nil || len(c.queue) > 0 || isExit(line) || call != nil && call.Waits:
		c.enqueue(line)
	case call != nil:
		call.Working = true
		c.out.print(c.screen.Said(line))
		c.jobs.Go(func() { c.obey(call) })
	default:
		remark := c.screen.Remark("The agent reads this at its next turn.")
		if err := c.conversation.Say(line); err != nil {
			remark = c.screen.Complaint(err.Error())
		}
		c.out.print(c.screen.Said(line) + remark)
	}
}

func (c *chat) enqueue(line string) {
	if c.queue = append(c.queue, line); c.display.Load() != nil {
		c.out.print(c.screen.Remark(excerpt.Line(line, 40) + " waits until the agent has stopped."))
	}
	c.next()
}

func isExit(line string) bool {
	return strings.EqualFold(line, "/exit") || strings.EqualFold(line, "/quit")
}

// next starts on what is waiting, unless something is in hand.
func (c *chat) next() {
	if c.stop != nil || c.leaving {
		return
	}
	line := strings.Join(c.conversation.Unread(), "\n\n")
	if line == "" {
		if len(c.queue) == 0 {
			return
		}
		if line, c.queue = c.queue[0], c.queue[1:]; isExit(line) {
			c.leave()
			return
		}
		c.out.print(c.screen.Said(line))
	}
	var ctx context.Context
	ctx, c.stop = context.WithCancel(c.ctx)
	if call, _ := slash.Parse(line); call != nil {
		c.jobs.Go(func() {
			c.obey(call)
			c.out.send(ended{})
		})
		return
	}
	c.display.Store(c.screen.Converse(c.out))
	c.jobs.Go(func() { c.out.send(c.work(ctx, line)) })
}

func (c *chat) work(ctx context.Context, task string) ended {
	done := make(chan struct{})
	defer close(done)
	go func() {
		for frames := time.Tick(frameTime); ; c.out.send(frame{}) {
			select {
			case <-frames:
			case <-done:
				return
			}
		}
	}()
	_, err := c.conversation.Send(ctx, task)
	if c.display.Swap(nil).Close(); err != nil {
		c.out.print(c.screen.Complaint(err.Error()))
		return ended{refused: task}
	}
	return ended{}
}

func (c *chat) obey(call *slash.Call) {
	call.Conversation = c.conversation
	answer, err := call.Run()
	if err != nil {
		c.out.print(c.screen.Complaint(err.Error()))
		return
	}
	if c.out.print(c.screen.Answer(answer)); call.Name == "help" {
		c.out.print(c.screen.Remark(keys))
	}
}

// ask opens the question before it shows it, so that an answer is never taken for a message.
func (c *chat) ask(ctx context.Context, question string) (string, error) {
	answer := make(chan string, 1)
	c.out.send(asked{answer})
	c.out.print(question + "\n")
	select {
	case line := <-answer:
		return line, nil
	case <-ctx.Done():
		c.out.send(asked{})
		return "", ctx.Err()
	}
}

func (c *chat) leave() {
	c.leaving = true
	c.out.send(tea.QuitMsg{})
}

func (c *chat) View() tea.View {
	if c.leaving {
		return tea.NewView("")
	}
	lines := append([]string{""}, c.foot...)
	switch {
	case c.answer != nil:
		lines = append(lines, "Answer the question above, and press Enter.")
	case c.warned:
		lines = append(lines, "Press Ctrl-C again to leave.")
	}
	text, cursor := c.editor.view()
	view := tea.NewView(strings.Join(append(lines, text), "\n"))
	if view.Cursor = cursor; cursor != nil {
		cursor.Y += len(lines)
	}
	return view
}
