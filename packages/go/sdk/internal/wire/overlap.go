package wire

import (
	"runtime"

	"gg/core"
)

// waiting holds the goroutines whose calls have begun, by id. While it has any, one more goroutine runs deliver.
var waiting map[int]chan OverlapEnded

// Tool is ToolsCall, during which other goroutines run.
func Tool(server, tool, arguments string) (string, error) {
	if runtime.NumGoroutine() == 1 {
		return ToolsCall(server, tool, arguments)
	}
	ended, err := overlap("call", &OverlapToolCall{server, tool, arguments}, nil)
	return Or(ended.Reply, ""), err
}

// Command is ShellShell, during which other goroutines run.
func Command(command string, timeoutSecs *float64, stdin *string) (ShellShellResult, error) {
	if runtime.NumGoroutine() == 1 {
		return ShellShell(command, timeoutSecs, stdin)
	}
	ended, err := overlap("shell", nil, &OverlapCommandCall{command, timeoutSecs, stdin})
	return Or(ended.Ran, ShellShellResult{}), err
}

func overlap(operation string, tool *OverlapToolCall, command *OverlapCommandCall) (OverlapEnded, error) {
	done := make(chan OverlapEnded, 1)
	turn <- struct{}{}
	id, err := OverlapBegin(tool, command)
	if err != nil {
		<-turn
		err.(*core.APIError).Operation = operation
		return OverlapEnded{}, err
	}
	if waiting == nil {
		waiting = map[int]chan OverlapEnded{}
		go deliver()
	}
	waiting[id] = done
	<-turn
	var c call
	ended := <-done
	if ended.Failure != nil {
		c.fail(*ended.Failure)
	}
	return ended, c.err
}

// turn keeps deliver from a call that has begun and is not yet in waiting.
var turn = make(chan struct{}, 1)

// deliver waits in the host for as long as no other goroutine can run.
func deliver() {
	for {
		runtime.Gosched()
		turn <- struct{}{}
		if len(waiting) == 0 {
			waiting = nil
			<-turn
			return
		}
		var secs *float64
		if nanoseconds := idle(); nanoseconds >= 0 {
			secs = new(float64(nanoseconds) / 1e9)
		}
		if ended, _ := OverlapWait(nil, secs); ended != nil {
			waiting[ended.ID] <- *ended
			delete(waiting, ended.ID)
		}
		<-turn
	}
}
