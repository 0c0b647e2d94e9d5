package agent

import (
	"fmt"
	"strings"

	"example.com/gg/internal/language"
	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
)

// All that the loop says to a model.

const (
	taskHeading          = "Task"
	noticeHeading        = "Notice"
	compilerErrorHeading = "Compiler error"
	runtimeErrorHeading  = "Runtime error"

	receiptOK   = "ok"
	emptyReply  = "Your reply held no program, so nothing ran. Reply with one whole program and nothing else."
	replyCutOff = "Your last reply reached the output limit before it ended. It was discarded, and none of it ran. Write a shorter one."

	// listedCalls is how many calls from each end of a program that was cut off are listed.
	listedCalls = 25
)

var howToSubmit = "Your reply submitted no program, so nothing ran. Call " + model.SubmitProgram.Name +
	" with a whole program as its \"program\" argument. That is also the only way to end your work."

func unusableCall(why error) string { return "Not run: " + why.Error() + "." }

func programsRan(ran, submitted int) string {
	return fmt.Sprintf("You submitted %d programs, and %d ran, in order.", submitted, ran)
}

func programCutOff(arm *language.Registered, calls []record.PastCall) string {
	var text strings.Builder
	text.WriteString("gg was stopped while your program was running. The program was cut off, has not been run again, and its views are lost.\n")
	var unfinished *record.PastCall
	if n := len(calls); n > 0 && calls[n-1].Result == nil {
		calls, unfinished = calls[:n-1], &calls[n-1]
	}
	if len(calls) == 0 {
		text.WriteString("None of its calls had finished.\n")
	} else {
		text.WriteString("These calls had finished, and their effects stand:\n")
	}
	for i, call := range calls {
		switch {
		case i < listedCalls || i >= len(calls)-listedCalls:
			fmt.Fprintf(&text, "%d. %s(%s)", i+1, arm.Spell(call.ID), call.Args)
			if call.Result != nil && call.Result.Code != "" {
				text.WriteString(" failed: " + call.Result.Code)
			}
			text.WriteString("\n")
		case i == listedCalls:
			fmt.Fprintf(&text, "[%d more, which also finished]\n", len(calls)-2*listedCalls)
		}
	}
	if unfinished != nil {
		fmt.Fprintf(&text, "This call had begun, and may have taken effect in whole or in part: %s(%s)\n", arm.Spell(unfinished.ID), unfinished.Args)
	}
	text.WriteString("What it did with the language's own file functions is not known. An ending that it asked for does not stand.")
	return text.String()
}
