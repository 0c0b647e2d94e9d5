// Package memories keeps notes and reusable code that outlast a compaction.
//
// gg holds them, outside the workspace. You have the calls of one of three arrangements: a scratchpad whose every body
// stays in your context, an index of names and descriptions that stays there, or a store that you search by keyword.
package memories

import "gg/internal/wire"

// Usage is how full your memories are. A limit that is off is 0.
type Usage struct {
	// How many memories there are.
	Count int
	// How many there may be.
	MaxCount int
	// The characters in all the bodies.
	TotalChars int
	// The most that all the bodies may hold.
	MaxTotalChars int
	// The characters in the index, if you have one.
	IndexChars int
	// The most that the index may hold.
	MaxIndexChars int
}

// Options is the code that a memory may carry. Each part may have 32,768 characters, and takes no room in your context.
type Options struct {
	// The source of a module, written as a package in one file. Once it is loaded, you are shown its functions. For a
	// memory named `csv-tools`, later programs write `import "lib/csvtools"`.
	Code string
	// A whole program, which runs after yours each time that the memory is loaded.
	OnUse string
}

// Hit is one memory that a search found.
type Hit struct {
	// Its name.
	Name string
	// What it is about.
	Description string
	// Those of the keywords that it holds.
	Matched []string
	// How often they occur in it, all told.
	Occurrences int
	// Up to 240 characters of its body, round the first match.
	Excerpt string
}

// Read returns this memory's whole body, and loads its code.
//
// It fails with [core.NotFound] if the memory has since been deleted.
//
//gg:alias memories.read_memory
func (h Hit) Read() (string, error) { return ReadMemory(h.Name) }

// WriteMemory adds a memory to your scratchpad, where its body stays in your context.
//
// Its code, if it has any, is loaded at once.
//
//	if _, err := memories.WriteMemory("build", "How to run the tests", "Run make check at the root."); err != nil {
//		panic(err)
//	}
//
// It fails with [core.Conflict] if the name is taken, [core.LimitExceeded] if the memory does not fit, and
// [core.InvalidArgument] if the name is malformed, a text is blank or the code does not compile.
//
// Parameters:
//   - name: A new name, made of letters, digits, `-`, `_` and `.`.
//   - description: What it is about, in at most 256 characters.
//   - body: The text to remember.
//   - options: Its module and its on-use script.
//
//gg:operation memories.write_memory
func WriteMemory(name, description, body string, options ...Options) (Usage, error) {
	o := wire.Options(options)
	return usage(wire.MemoriesWriteMemory(name, description, body, wire.Given(o.Code), wire.Given(o.OnUse)))
}

// UpdateMemory replaces the whole of a memory on your scratchpad.
//
// Code that you do not pass again is erased. Code that you pass is loaded at once.
//
// It fails with [core.NotFound] if there is no such memory, [core.LimitExceeded] if it does not fit, and
// [core.InvalidArgument] if a text is blank or the code does not compile.
//
// Parameters:
//   - name: The memory's name.
//   - description: What it is about, in at most 256 characters.
//   - body: The new text.
//   - options: Its module and its on-use script.
//
//gg:operation memories.update_memory
func UpdateMemory(name, description, body string, options ...Options) (Usage, error) {
	o := wire.Options(options)
	return usage(wire.MemoriesUpdateMemory(name, description, body, wire.Given(o.Code), wire.Given(o.OnUse)))
}

// CreateMemory stores a new memory, whose body stays out of your context.
//
// Its code, if it has any, is loaded when you read the memory.
//
// It fails with [core.Conflict] if the name is taken, [core.LimitExceeded] if the memory or the index would be too long,
// and [core.InvalidArgument] if the name is malformed or a text is blank.
//
// Parameters:
//   - name: A new name, made of letters, digits, `-`, `_` and `.`.
//   - description: What it is about, in at most 256 characters. It may be empty if you have no index.
//   - body: The text to remember.
//   - options: Its module and its on-use script.
//
//gg:operation memories.create_memory
func CreateMemory(name, description, body string, options ...Options) (Usage, error) {
	o := wire.Options(options)
	return usage(wire.MemoriesCreateMemory(name, description, body, wire.Given(o.Code), wire.Given(o.OnUse)))
}

// ReadMemory returns a memory's body, and loads its code.
//
// To see the body yourself, open it as a view. If the code does not compile, the errors follow the body.
//
//	body, err := memories.ReadMemory("build")
//	if err != nil {
//		panic(err)
//	}
//	views.OpenText("build", body)
//
// It fails with [core.NotFound] if there is no such memory.
//
// Parameters:
//   - name: The memory's name.
//
//gg:operation memories.read_memory
func ReadMemory(name string) (string, error) { return wire.MemoriesReadMemory(name) }

// EditMemory replaces one piece of text in a memory's body.
//
// It fails with [core.NotFound] if the memory or the text is missing, [core.Conflict] if the text occurs more than once,
// [core.InvalidArgument] if it is empty or no body would be left, and [core.LimitExceeded] if the body would be too long.
//
// Parameters:
//   - name: The memory's name.
//   - search: The exact text to find, which must occur once.
//   - replace: What to put in its place.
//
//gg:operation memories.edit_memory
func EditMemory(name, search, replace string) (Usage, error) {
	return usage(wire.MemoriesEditMemory(name, search, replace))
}

// SearchMemories finds the memories whose name, description or body holds any of some keywords.
//
// The best hits come first: those with more of the keywords, and then those that hold them more often.
//
//	hits, err := memories.SearchMemories("deploy", "staging")
//	if err != nil {
//		panic(err)
//	}
//	for _, hit := range hits {
//		views.OpenText(hit.Name, hit.Excerpt)
//	}
//
// It fails with [core.InvalidArgument] if every keyword is blank, and [core.LimitExceeded] if there are more than 256.
//
// Parameters:
//   - keywords: Required. What to look for, in any letter case. Part of a word matches too.
//
//gg:operation memories.search_memories
func SearchMemories(keywords ...string) ([]Hit, error) {
	hits, err := wire.MemoriesSearchMemories(keywords)
	return wire.Each(hits, func(h wire.MemoriesMemoryHit) Hit { return Hit(h) }), err
}

// DeleteMemory deletes a memory, and unloads its code.
//
// It fails with [core.NotFound] if there is no such memory.
//
// Parameters:
//   - name: The memory's name.
//
//gg:operation memories.delete_memory
func DeleteMemory(name string) (Usage, error) { return usage(wire.MemoriesDeleteMemory(name)) }

func usage(u wire.MemoriesMemoryUsage, err error) (Usage, error) {
	return Usage{
		Count: u.Count, MaxCount: wire.Or(u.MaxCount, 0),
		TotalChars: u.TotalChars, MaxTotalChars: wire.Or(u.MaxTotalChars, 0),
		IndexChars: wire.Or(u.IndexChars, 0), MaxIndexChars: wire.Or(u.MaxIndexChars, 0),
	}, err
}
