package provider

import "bytes"

// How many bytes must be exact repeats of one passage before a reply is abandoned. A program can rightly hold
// a long run of equal data, so its window is more than most models can write in one reply.
const (
	proseWindow   = 32 << 10
	programWindow = 256 << 10
	// maxPassage is the longest passage that is looked for, and loopStride the growth between two looks.
	maxPassage = 4 << 10
	loopStride = 8 << 10
)

func endsInLoop(text []byte, window int) bool {
	if len(text) < window {
		return false
	}
	tail := text[len(text)-window:]
	for period := 1; period <= maxPassage; period++ {
		if bytes.Equal(tail[period:], tail[:window-period]) {
			return true
		}
	}
	return false
}
