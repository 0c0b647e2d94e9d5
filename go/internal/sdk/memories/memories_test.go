package memories_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/base/journal/journaltest"
	"example.com/gg/internal/config"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/sdk/code"
	"example.com/gg/internal/sdk/memories"
)

// loaded is each owner's module. The executor's tests use real compilers.
type loaded map[string]string

func (l loaded) Use(_ context.Context, c code.Code) (string, error) {
	if c.Module == "broken" {
		return "line 1 is wrong", nil
	}
	l[c.Owner] = c.Module
	return "", nil
}

func (l loaded) Unload(owner string) { delete(l, owner) }

func open(settings config.Memories) (*memories.Memories, loaded) {
	l := loaded{}
	return memories.New(memories.NewStore(&journal.Journal{}, settings), l, "python"), l
}

func failure[T any](_ T, err error) error { return err }

func TestEveryStrategyChecksWhatIsAdded(t *testing.T) {
	for _, strategy := range []config.MemoryStrategy{config.Scratchpad, config.Markdown, config.KeywordSearch} {
		t.Run(string(strategy), func(t *testing.T) {
			m, _ := open(config.Memories{Strategy: strategy, MaxCount: new(2), MaxChars: new(5), MaxTotalChars: 8})
			write := m.CreateMemory
			if strategy == config.Scratchpad {
				write = m.WriteMemory
			}
			add := func(name, description, body string) error {
				return failure(write(t.Context(), name, description, body, nil, nil))
			}
			require.NoError(t, add("café.1", "About", "ééééé"))
			apierrortest.Fails(t, add("café.1", "About", "b"), apierror.Conflict)
			apierrortest.Fails(t, add("a b", "About", "b"), apierror.InvalidArgument, "name")
			apierrortest.Fails(t, add("b", "About", " "), apierror.InvalidArgument, "body")
			apierrortest.Fails(t, add("a b", strings.Repeat("d", 257), ""), apierror.LimitExceeded, "description")
			apierrortest.Fails(t, add("b", "About", "123456"), apierror.LimitExceeded, "in the body")
			apierrortest.Fails(t, add("b", "About", "1234"), apierror.LimitExceeded, "all the bodies")
			apierrortest.Fails(t, failure(write(t.Context(), "b", "About", "b", new(strings.Repeat("c", 32_769)), nil)), apierror.LimitExceeded, "code")
			if strategy == config.KeywordSearch {
				require.NoError(t, add("b", "", "b"))
			} else {
				apierrortest.Fails(t, add("b", "", "b"), apierror.InvalidArgument, "description")
				require.NoError(t, add("b", "About", "b"))
			}
			apierrortest.Fails(t, add("c", "About", "c"), apierror.LimitExceeded, "3 memories")
			apierrortest.Fails(t, failure(m.DeleteMemory(t.Context(), "c")), apierror.NotFound)
			usage, err := m.DeleteMemory(t.Context(), "b")
			require.NoError(t, err)
			assert.Equal(t, []uint32{1, 2, 5, 8}, []uint32{usage.Count, *usage.MaxCount, usage.TotalChars, *usage.MaxTotalChars})
			assert.Equal(t, map[config.MemoryStrategy]string{
				config.Scratchpad: "## café.1: About\nééééé", config.Markdown: "- café.1: About",
			}[strategy], m.Pinned())
		})
	}
}

func TestAScratchpadLoadsCodeAsItIsWritten(t *testing.T) {
	ctx := t.Context()
	m, l := open(config.Memories{Strategy: config.Scratchpad})
	apierrortest.Fails(t, failure(m.WriteMemory(ctx, "a", "About", "one", new("broken"), nil)), apierror.InvalidArgument, "line 1 is wrong")
	apierrortest.Fails(t, failure(m.UpdateMemory(ctx, "a", "About", "one", nil, nil)), apierror.NotFound)
	require.NoError(t, failure(m.WriteMemory(ctx, "a", "About", "one", new("sound"), nil)))
	apierrortest.Fails(t, failure(m.UpdateMemory(ctx, "a", "About", "two", new("broken"), nil)), apierror.InvalidArgument)
	apierrortest.Fails(t, failure(m.UpdateMemory(ctx, "a", "About", strings.Repeat("b", 4097), new("other"), nil)), apierror.LimitExceeded)
	assert.Equal(t, loaded{"memory:a": "sound"}, l)
	assert.Equal(t, "## a: About\none", m.Pinned())
	require.NoError(t, failure(m.UpdateMemory(ctx, "a", "About", "two", new(" "), nil)))
	assert.Empty(t, l["memory:a"])
}

func TestTheOtherStrategiesLoadCodeAsItIsRead(t *testing.T) {
	for _, strategy := range []config.MemoryStrategy{config.Markdown, config.KeywordSearch} {
		ctx := t.Context()
		m, l := open(config.Memories{Strategy: strategy})
		require.NoError(t, failure(m.CreateMemory(ctx, "a", "About", "to be or to go", new("sound"), nil)))
		require.NoError(t, failure(m.CreateMemory(ctx, "b", "About", "body", new("broken"), nil)))
		assert.Empty(t, l)
		apierrortest.Fails(t, failure(m.ReadMemory(ctx, "z")), apierror.NotFound)
		apierrortest.Fails(t, failure(m.EditMemory(ctx, "z", "to", "")), apierror.NotFound, "no memory")
		apierrortest.Fails(t, failure(m.EditMemory(ctx, "a", "stay", "")), apierror.NotFound, "does not occur")
		apierrortest.Fails(t, failure(m.EditMemory(ctx, "a", "to", "")), apierror.Conflict, "2 times")
		apierrortest.Fails(t, failure(m.EditMemory(ctx, "a", "", "b")), apierror.InvalidArgument)
		apierrortest.Fails(t, failure(m.EditMemory(ctx, "b", "body", "")), apierror.InvalidArgument)
		apierrortest.Fails(t, failure(m.EditMemory(ctx, "b", "body", strings.Repeat("b", 8193))), apierror.LimitExceeded)
		require.NoError(t, failure(m.EditMemory(ctx, "a", "go", "stay")))
		for name, text := range map[string]string{"a": "^to be or to stay$", "b": "(?s)^body\n.*line 1 is wrong$"} {
			body, err := m.ReadMemory(ctx, name)
			require.NoError(t, err)
			assert.Regexp(t, text, body)
		}
		assert.Equal(t, loaded{"memory:a": "sound"}, l)
		require.NoError(t, failure(m.DeleteMemory(ctx, "a")))
		assert.Empty(t, l)
	}
}

func TestTheIndexIsBoundedAlsoAfterAResume(t *testing.T) {
	var disk journaltest.Disk
	resume := func(language string) *memories.Memories {
		return memories.New(memories.NewStore(disk.Open(), config.Memories{Strategy: config.Markdown, MaxIndexChars: 20}), loaded{}, language)
	}
	require.NoError(t, failure(resume("python").CreateMemory(t.Context(), "a", "About", "body", new("sound"), nil)))
	apierrortest.Fails(t, failure(resume("python").CreateMemory(t.Context(), "b", "About", "body", nil, nil)), apierror.LimitExceeded, "22 characters in the index")
	body, err := resume("cpp").ReadMemory(t.Context(), "a")
	require.NoError(t, err)
	assert.Equal(t, "body\n\nIts code is in python, so it was not loaded.", body)
}

func TestASearchRanksByKeywordsAndThenOccurrences(t *testing.T) {
	m, _ := open(config.Memories{Strategy: config.KeywordSearch, MaxResults: 2})
	for _, memory := range [][2]string{{"once", "fig"}, {"often", "fig fig FIG"}, {"plum", strings.Repeat("İ", 300) + " Fig"}, {"never", "pear"}} {
		require.NoError(t, failure(m.CreateMemory(t.Context(), memory[0], "", memory[1], nil, nil)))
	}
	hits, err := m.SearchMemories(t.Context(), []string{"fig", "", "FIG", "PLUM"})
	require.NoError(t, err)
	assert.Equal(t, []memories.Hit{
		{Name: "plum", Matched: []string{"fig", "PLUM"}, Occurrences: 2, Excerpt: strings.Repeat("İ", 59) + " Fig"},
		{Name: "often", Matched: []string{"fig"}, Occurrences: 3, Excerpt: "fig fig FIG"},
	}, hits)
	apierrortest.Fails(t, failure(m.SearchMemories(t.Context(), []string{"", " "})), apierror.InvalidArgument)
}

func TestAnEditOfTextThatOverlapsItselfIsAConflict(t *testing.T) {
	m, _ := open(config.Memories{Strategy: config.KeywordSearch})
	require.NoError(t, failure(m.CreateMemory(t.Context(), "fruit", "", "banana", nil, nil)))
	apierrortest.Fails(t, failure(m.EditMemory(t.Context(), "fruit", "ana", "x")), apierror.Conflict)
}
