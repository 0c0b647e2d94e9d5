package window

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/gg/internal/operation/apierror"
)

// All that the window says in its own words.

const (
	nothingPinned = "There are none now."
	resultDropped = "[this result was dropped, as there was no room for it in your window]"
	imageRemoved  = "[the image is not shown]"
)

func annotation(after string, turn, tokens, percent int) string {
	gap := "\n\n"
	if strings.HasSuffix(after, "\n") {
		gap = "\n"
	}
	return fmt.Sprintf("%s[turn %d, %d tokens; window %d%% full]", gap, turn, tokens, percent)
}

func evicted(freed Reclaim) string {
	return fmt.Sprintf("Evicted %s, about %d tokens.", english.Plural(int(freed.Items), "file view", ""), freed.ReclaimedTokens)
}

func archivedThread(results int, freed Reclaim) string {
	return fmt.Sprintf("Archived %s and discarded %s, about %d tokens.",
		english.Plural(results, "result", ""), english.Plural(int(freed.Items)-results, "other message", ""), freed.ReclaimedTokens)
}

func errArchiveFull(size int) error {
	return apierror.New(apierror.LimitExceeded, "the archive would hold %d bytes, and the most is %d, so nothing was archived: "+
		"close views or compact instead", size, maxArchiveBytes)
}

func errSpanCount(n int) error {
	return apierror.New(apierror.InvalidArgument, "there must be 1 to %d spans of turns, not %d", maxSpans, n)
}

func errBackwards(span TurnSpan) error {
	return apierror.New(apierror.InvalidArgument, "the span from turn %d to turn %d runs backwards", span.From, span.To)
}

func errCompactionTooBig(bytes, files int) error {
	return apierror.New(apierror.LimitExceeded, "a compaction may have %d bytes of summary and %d files, and this has %d and %d",
		maxSummaryBytes, maxCompactFiles, bytes, files)
}
