package sandbox

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/workspace/system"
)

// All that the sandbox says in its own words.

const (
	stackOverflowed = "stack overflow: the call stack is exhausted"
	runOutOfTime    = "the run's time is spent"
	valueDiscarded  = "[the program produced a value, which is discarded]"
)

func exited(status int) string { return fmt.Sprintf("The program exited with status %d.", status) }

func sourceTooLarge(size int) string {
	return fmt.Sprintf("The program is %d bytes long, and the limit is %d.", size, MaxSource)
}

func callsTookTooLong(limit time.Duration) string {
	return fmt.Sprintf("one program's calls may take %s in all, and this one's have; go on in another program, or give a call a longer timeout", limit.Round(time.Millisecond))
}

func tooManyCalls() string {
	return fmt.Sprintf("one program may make %d calls, and this one has", MaxCalls)
}

func notAvailable(call string, instead []string) string {
	if len(instead) == 0 {
		return call + " is not available to this agent"
	}
	return call + " is not available to this agent, which can call " + strings.Join(instead, " or ")
}

func stderrSection(stderr string) string {
	if strings.TrimSpace(stderr) == "" {
		return ""
	}
	return "stderr:\n" + stderr
}

func workLeft(note string) string { return "[work left undone: " + note + "]" }

func lineCut(bytes int) string { return fmt.Sprintf(" [%d more bytes]", bytes) }

// join joins the parts that are not empty, without their trailing line ends.
func join(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part = strings.TrimRight(part, "\n"); part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

const toolsWithheld = "Outside tools are not available to this agent."

const plainFileIO = "plain file I/O"

func notGranted(row operation.Row) string {
	return fmt.Sprintf("it takes `%s`, of the capability `%s`, which this agent lacks", row.ID, row.Gate)
}

func plainRefused(access system.Access, refusal *apierror.Error) string {
	return fmt.Sprintf("The language's own file I/O was refused (%s %q): %s", access.Action, access.Path, refusal.Message)
}

const (
	endedFirst       = "the program ended first, so the call was cancelled, and may have taken effect in part"
	nothingToWaitFor = "no such call is under way, or its result has been taken before"
)

func tooMuchHeld(fate string) string {
	return fmt.Sprintf("the call %s, since the calls whose results you have not taken hold %s; wait for some before you begin more",
		fate, humanize.IBytes(MaxHeldBytes))
}

func callsCancelled(count int) string {
	return fmt.Sprintf("The program ended with %s under way. gg cancelled what was left, which may have taken effect in part.",
		english.Plural(count, "call", ""))
}
