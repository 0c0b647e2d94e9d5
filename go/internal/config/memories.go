package config

// MemoryStrategy decides which calls an agent gets, and how much of its memories is pinned in the window.
type MemoryStrategy string

// The strategies pin every body, an index of names and descriptions, and nothing.
const (
	Scratchpad    MemoryStrategy = "scratchpad"
	Markdown      MemoryStrategy = "markdown"
	KeywordSearch MemoryStrategy = "keyword-search"
)

// MemoryScope selects an agent's store.
type MemoryScope string

// The scopes: a store of its own, its profile's, its spawner's, and its spawner's without writes.
const (
	Isolated  MemoryScope = "isolated"
	Shared    MemoryScope = "shared"
	Inherited MemoryScope = "inherited"
	ReadOnly  MemoryScope = "read-only"
)

// Memories is a profile's `memories` section. A limit of 0 is off, and one that is absent is the strategy's default.
type Memories struct {
	Strategy      MemoryStrategy `json:"strategy" enum:"scratchpad,markdown,keyword-search" jsonschema:"What is pinned in the window: every body, an index, or nothing."`
	Scope         MemoryScope    `json:"scope" enum:"isolated,shared,inherited,read-only" jsonschema:"Whose memories the agent has: its own, its profile's, its spawner's, or its spawner's without writes."`
	MaxCount      *int           `json:"maxCount,omitempty" min:"0" max:"1e9" jsonschema:"How many memories there may be. The default is 64 under scratchpad, and otherwise off."`
	MaxChars      *int           `json:"maxChars,omitempty" min:"0" max:"1e9" jsonschema:"The longest body. The default is 4,096 under scratchpad, and otherwise 8,192."`
	MaxTotalChars int            `json:"maxTotalChars" min:"0" max:"1e9" jsonschema:"The length of all bodies together."`
	MaxIndexChars int            `json:"maxIndexChars" min:"0" max:"1e9" jsonschema:"The length of the index, under markdown."`
	MaxResults    int            `json:"maxResults" min:"0" jsonschema:"Have a search return only this many of its best hits, under keyword-search."`
}

// Withheld lists the operations that the strategy does not offer.
func (s Memories) Withheld() []string {
	switch s.Strategy {
	case Scratchpad:
		return []string{"memories.create_memory", "memories.read_memory", "memories.edit_memory", "memories.search_memories"}
	case Markdown:
		return []string{"memories.write_memory", "memories.update_memory", "memories.search_memories"}
	}
	return []string{"memories.write_memory", "memories.update_memory"}
}

// CountLimit is MaxCount, or its default.
func (s Memories) CountLimit() int { return s.limit(s.MaxCount, 64, 0) }

// CharLimit is MaxChars, or its default.
func (s Memories) CharLimit() int { return s.limit(s.MaxChars, 4096, 8192) }

func (s Memories) limit(set *int, scratchpad, others int) int {
	switch {
	case set != nil:
		return *set
	case s.Strategy == Scratchpad:
		return scratchpad
	}
	return others
}
