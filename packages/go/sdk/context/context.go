// Package context makes room in your context, and finds again what you put away.
//
// A program that also needs the standard package of this name imports one of the two under another.
package context

import "gg/internal/wire"

// Reclaim is what a call took out of your context.
type Reclaim struct {
	// How many messages and views went.
	Items int
	// About how many tokens they took up.
	ReclaimedTokens int
	// The files whose views were among them.
	Paths []string
	// The same, as a sentence.
	Detail string
}

// TurnSpan is a run of turns, with both ends included.
type TurnSpan struct {
	// The number of the first turn.
	From int
	// The number of the last.
	To int
}

// ArchiveHit is one archived message that a search found.
type ArchiveHit struct {
	// Its place in the archive. A later one has a higher number.
	Seq int
	// The role that it had in the conversation, such as `user`.
	Role string
	// Its whole text.
	Text string
}

// ArchiveSearch is what a search of the archive found.
type ArchiveSearch struct {
	// Whether nothing has been archived yet.
	ArchiveEmpty bool
	// Every message that matches, newest first.
	Hits []ArchiveHit
}

// EvictFileView drops the views of one file, or of all files, from your context.
//
// Every page and every earlier copy goes. The file itself is not touched.
//
// It fails with [core.Refused] if the path is outside the workspace.
//
// Parameters:
//   - path: The file, or "" to drop the views of every file.
//
//gg:operation context.evict_file_view
func EvictFileView(path string) (Reclaim, error) {
	reclaim, err := wire.ContextEvictFileView(wire.Given(path))
	return Reclaim(reclaim), err
}

// ArchiveThread moves the results of earlier turns out of your context, into an archive that you can search.
//
// Your own messages of those turns are discarded. The turn in hand is never archived.
//
//	if _, err := context.ArchiveThread(context.TurnSpan{From: 1, To: 6}); err != nil {
//		panic(err)
//	}
//
// It fails with [core.InvalidArgument] if there are no spans or too many, or one ends before it starts.
//
// Parameters:
//   - spans: Required. From 1 to 32 runs of turns, which may overlap.
//
//gg:operation context.archive_thread
func ArchiveThread(spans ...TurnSpan) (Reclaim, error) {
	reclaim, err := wire.ContextArchiveThread(wire.Each(spans, func(s TurnSpan) wire.ContextTurnSpan { return wire.ContextTurnSpan(s) }))
	return Reclaim(reclaim), err
}

// SearchArchive finds the archived messages that hold some text.
//
// To see a hit yourself, open its text as a view.
//
// It fails with [core.InvalidArgument] if the query is blank.
//
// Parameters:
//   - query: The exact text to look for, in any letter case.
//
//gg:operation context.search_archive
func SearchArchive(query string) (ArchiveSearch, error) {
	found, err := wire.ContextSearchArchive(query)
	hits := wire.Each(found.Hits, func(h wire.ContextArchiveHit) ArchiveHit { return ArchiveHit(h) })
	return ArchiveSearch{found.ArchiveEmpty, hits}, err
}

// Compact replaces the conversation so far with your summary of it, once this turn is over.
//
// Your tasks, your memories, the skills that you have read and all loaded code stay. If you call this twice, the last
// call counts.
//
//	if err := context.Compact("The parser is written. Two tests of quoting still fail.", "parser.go"); err != nil {
//		panic(err)
//	}
//
// It fails with [core.InvalidArgument] if the summary is blank, and [core.LimitExceeded] if it is too long or there are
// too many files.
//
// Parameters:
//   - summary: All that you will need in order to carry on, in at most 64 KiB.
//   - files: The paths of up to 64 files to show you afresh afterwards.
//
//gg:operation context.compact
func Compact(summary string, files ...string) error { return wire.ContextCompact(summary, files) }
