// Package slash is the commands that a person can give in a conversation, at the terminal or in an editor.
package slash

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/gg/gg"
	"example.com/gg/internal/agent"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/record"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/text/nearest"
	"example.com/gg/internal/ui/display"
	"example.com/gg/internal/workspace/checkpoint"
)

// Command is one of them.
type Command struct {
	// Argument stands for the one that it may be given.
	Name, Argument, Brief string
	// Waits says that it must not be run while the agent works.
	Waits bool
	run   func(Call) (Answer, error)
}

// Commands lists them all.
func Commands() []Command {
	return []Command{
		{"diff", "TURN", "Show what has been changed so far, or by one turn", false, diff},
		{"undo", "TURN", "Put back what the last task changed, or go to the end of a turn", true, undo},
		{"cost", "", "Show the turns, tokens and cost so far", false, cost},
		{"model", "NAME", "Show the model, or go on with another", true, setModel},
		{"help", "", "List these commands", false, help},
	}
}

// Answer is what a command has to show, in this order.
type Answer struct {
	Patch   string
	Text    string
	Changes []record.ChangedFile
	// Problems are what it left undone.
	Problems []string
}

// Call is a command as it was typed.
type Call struct {
	Command
	Conversation *gg.Conversation
	// Working says that the agent is.
	Working  bool
	argument string
}

// pattern leaves a message that starts with a path to the agent.
var pattern = regexp.MustCompile(`^/([A-Za-z]+)(?:[ \t]+(.*))?$`)

// Parse returns nil for a line that is a message.
func Parse(line string) (*Call, error) {
	parts := pattern.FindStringSubmatch(strings.TrimSpace(line))
	if parts == nil {
		return nil, nil
	}
	var names []string
	for _, command := range Commands() {
		if names = append(names, "/"+command.Name); !strings.EqualFold(command.Name, parts[1]) {
			continue
		} else if command.Argument == "" && parts[2] != "" {
			return nil, fmt.Errorf("/%s takes nothing after it", command.Name)
		}
		return &Call{Command: command, argument: parts[2]}, nil
	}
	if _, err := os.Lstat("/" + parts[1]); err == nil {
		return nil, nil
	}
	return nil, nearest.Unknown("command", "/"+parts[1], names)
}

// Run carries the command out.
func (c Call) Run() (Answer, error) { return c.run(c) }

func help(Call) (Answer, error) {
	var lines []string
	for _, command := range Commands() {
		usage := "/" + command.Name
		if command.Argument != "" {
			usage += " [" + command.Argument + "]"
		}
		lines = append(lines, fmt.Sprintf("%-14s%s", usage, command.Brief))
	}
	return Answer{Text: strings.Join(lines, "\n")}, nil
}

func setModel(c Call) (Answer, error) {
	if c.argument != "" {
		if err := c.Conversation.SetModel(c.argument); err != nil {
			return Answer{}, err
		}
	}
	return Answer{Text: "The model is " + c.Conversation.About().Model + "."}, nil
}

// past is nil before the first message.
func (c Call) past() (*record.Past, error) {
	if _, err := os.Stat(c.Conversation.Folder()); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return record.Recall(filepath.Split(c.Conversation.Folder()))
}

func cost(c Call) (Answer, error) {
	past, err := c.past()
	if past == nil || err != nil {
		return Answer{Text: "Nothing has been spent yet."}, err
	}
	totals := past.Totals()
	return Answer{Text: strings.Join([]string{
		display.Count(totals.Turns, "turn"), display.Duration(totals.DurationMs), display.Tokens(totals.Usage), display.Cost(totals.Cost),
	}, " · ")}, nil
}

// history is nil before the first message. turn is the argument, which must be at least least, or else checkpoint.Standing.
func (c Call) history(least int) (history *checkpoint.History, turn int, err error) {
	if turn = checkpoint.Standing; c.argument != "" {
		if turn, err = strconv.Atoi(c.argument); err != nil || turn < least {
			return nil, 0, fmt.Errorf("/%s takes the number of a turn, from %d on, and not %q", c.Name, least, c.argument)
		}
	}
	folder, open := c.Conversation.Folder(), checkpoint.Open
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	} else if c.Working {
		open = checkpoint.Peek
	}
	if history, err = open(folder); err != nil {
		return nil, 0, fmt.Errorf("the run cannot be used: %w", err)
	}
	if here := launch.Resolve(c.Conversation.About().Workspace); history.Workspace != here {
		err = fmt.Errorf("the run last worked in %q, not in %q", history.Workspace, here)
	} else if turn > history.LastTurn() {
		err = fmt.Errorf("there is no turn %d: the last is %d", turn, history.LastTurn())
	}
	if err != nil {
		return nil, 0, errors.Join(err, history.Close())
	}
	return history, turn, nil
}

// maxPatch is how much of a patch is shown.
const maxPatch = 256 << 10

func diff(c Call) (answer Answer, _ error) {
	const nothing = "Nothing has changed."
	history, turn, err := c.history(1)
	if history == nil {
		return Answer{Text: nothing}, err
	}
	defer history.Close()
	var patch strings.Builder
	omitted, err := history.Show(&patch, turn)
	for _, o := range omitted {
		answer.Problems = append(answer.Problems, fmt.Sprintf("%q is not shown: %s", o.Path, o.Why))
	}
	if answer.Patch = excerpt.Head(patch.String(), maxPatch); patch.Len() > maxPatch {
		answer.Text = "That is only the start. For all of it: gg diff " + c.Conversation.ID()
	} else if patch.Len()+len(omitted) == 0 {
		answer.Text = nothing
	}
	return answer, err
}

func undo(c Call) (Answer, error) {
	answer := Answer{Text: "Nothing to put back."}
	history, turn, err := c.history(0)
	if history == nil {
		return answer, err
	}
	defer history.Close()
	var undone checkpoint.Undone
	var what string
	if turn == checkpoint.Standing {
		undone, what, err = c.undoLastTask(history)
	} else {
		undone, err = history.Undo(turn)
		what = fmt.Sprintf("Went to the end of turn %d.", turn)
	}
	if len(undone.Files) > 0 {
		answer.Text, answer.Changes = fmt.Sprintf("%s To take that back: /undo %d", what, undone.From), agent.ChangedFiles(undone.Files)
	}
	for _, o := range undone.Left {
		answer.Problems = append(answer.Problems, fmt.Sprintf("%q is left as it is: %s", o.Path, o.Why))
	}
	return answer, err
}

// undoLastTask passes over the tasks that changed nothing, or have been undone.
func (c Call) undoLastTask(history *checkpoint.History) (undone checkpoint.Undone, what string, _ error) {
	past, err := c.past()
	if past == nil || err != nil {
		return undone, "", err
	}
	last := history.LastChange(math.MaxInt)
	for _, task := range slices.Backward(past.Tasks) {
		if task.Turn > last {
			continue
		}
		if undone, err = history.UndoFrom(task.Turn); err != nil || len(undone.Files)+len(undone.Left) > 0 {
			return undone, fmt.Sprintf("Undid %q.", excerpt.Line(strings.Join(strings.Fields(task.Text), " "), 40)), err
		}
		last = history.LastChange(task.Turn)
	}
	return undone, "", nil
}
