package gates_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/prompt"
	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sdk/skills"
)

const (
	maxSegmentParagraphs = 2
	maxSegmentCharacters = 700
)

var paragraphBreak = regexp.MustCompile(`\n\s*\n`)

// always is what every prompt says, a phrase for each section and rule.
var always = []string{
	"# Programs", "# Modules", "# Messages", "# Ending",
	"synchronous", "eturn values never do", "stays done", "cancels the ending", "whose signature you have seen", "independent calls in one program",
	"- Task:", "- View:", "- Documentation:", "- Runtime error:", "- Notice:",
	"12.5 s", "77 MiB",
}

type renderer func(prompt.Facts) (string, error)

// prompts renders the arm's prompt with everything on, with everything off, and with each capability alone off.
func prompts(t *testing.T, arm *language.Registered, render renderer) error {
	var problems gates.Problems
	profile := config.Default().Profile
	profile.TimeoutSecs, profile.MaxMemoryBytes = 12.5, 77<<20
	all := operation.Capabilities()
	on := prompt.Facts{Arm: arm, Profile: profile, Images: true, Grants: operation.Grants{Capabilities: all, Role: operation.Standard}}
	on.Skills, on.Grants.Withheld = []skills.Skill{{Name: "tidy-up", Description: "Puts things away."}}, profile.Memories.Withheld()
	on.Roster = []config.Listing{{Name: "scout", Language: "ada", Description: "Looks\naround.\n"}, {Name: "clerk", Language: "lisp"}}
	off := prompt.Facts{Arm: arm, Profile: profile, Grants: operation.Grants{Role: operation.Review}}
	off.Profile.Reply, off.Roster = config.ReplyText, on.Roster
	off.Profile.Printed = config.PrintedHidden
	child, driven, last := off, on, on
	child.HasParent = true
	driven.State, driven.Exits, driven.Grants.HasExit = "draft", []string{"check", "ship"}, true
	last.State, last.Roster, last.ReadOnlyMemories = "ship", nil, true
	fixtures := map[string]prompt.Facts{"everything on": on, "everything off": off, "a parent": child, "a machine": driven, "no exit, roster or writes": last}
	for i, capability := range all {
		facts := on
		facts.Grants.Capabilities = slices.Delete(slices.Clone(all), i, i+1)
		fixtures["no "+string(capability)] = facts
		facts.Grants.Capabilities = all[i : i+1]
		fixtures["only "+string(capability)] = facts
	}
	for _, strategy := range []config.MemoryStrategy{config.Markdown, config.KeywordSearch} {
		facts := on
		facts.Profile.Memories.Strategy, facts.Profile.Reply, facts.Skills = strategy, config.ReplyText, nil
		facts.Grants.Withheld = facts.Profile.Memories.Withheld()
		fixtures[string(strategy)] = facts
		facts.ReadOnlyMemories = true
		fixtures["read-only "+string(strategy)] = facts
	}

	for name, facts := range fixtures {
		text, err := render(facts)
		require.NoError(t, err)
		if again, _ := render(facts); again != text {
			problems.Addf("with %s, two renderings differ", name)
		}
		for _, f := range arm.Catalogue().Functions {
			modules := arm.Catalogue().Modules
			module := modules[slices.IndexFunc(modules, func(m catalogue.Module) bool { return m.ID == f.Module })]
			_, listing, _ := strings.Cut(text, "\n## "+module.Path+"\n")
			listing, _, _ = strings.Cut(listing, "\n\n")
			due := slices.Contains(facts.Profile.OpeningTurn.Modules, f.Module) && facts.Grants.Allows(f.Operation)
			if f.AliasOf == "" && regexp.MustCompile(`\b`+f.Name+`\(`).MatchString(listing) != due {
				problems.Addf("with %s, the signatures are wrong about %s", name, f.FQN)
			}
		}
		for phrase, due := range phrases(facts) {
			if strings.Contains(text, phrase) != due {
				problems.Addf("with %s, the prompt %s %q", name, map[bool]string{true: "lacks", false: "must not say"}[due], phrase)
			}
		}
	}
	return problems.Err()
}

// phrases says of each whether the prompt must hold it or must not.
func phrases(facts prompt.Facts) map[string]bool {
	arm, grants := facts.Arm, facts.Grants
	readable, writable := grants.Allows("files.read_file"), grants.Allows("files.write_file")
	checked := arm.Checker != ""
	due := map[string]bool{
		"submit_program":               facts.Profile.Reply == config.ReplyTool,
		"whole reply is":               facts.Profile.Reply == config.ReplyText,
		"- File:":                      grants.Has(operation.ReadFile),
		"image":                        grants.Has(operation.ReadFile) && facts.Images,
		"- Compiler error:":            checked,
		"a rejected program":           checked,
		"compiles, then":               checked,
		"`" + arm.Checker + "` checks": checked,
		"can read and write":           arm.FileIO && readable && writable,
		"write but not read":           arm.FileIO && writable && !readable,
		"read but not write":           arm.FileIO && readable && !writable,
		"cannot reach":                 arm.FileIO && !readable && !writable,
		"no file I/O":                  !arm.FileIO,
		"Only views reach you":         facts.Profile.HidesPrinted(),
		"- Printed:":                   !facts.Profile.HidesPrinted(),
		arm.Overlap:                    grants.Has(operation.Shell),
	}
	maps.Copy(due, longWork(facts))
	maps.Copy(due, otherAgents(facts))
	for _, phrase := range always {
		due[phrase] = true
	}
	for _, other := range registry.All() {
		due[strings.TrimSpace(other.Segment)] = false
	}
	due[strings.TrimSpace(arm.Segment)] = true
	for _, function := range arm.Catalogue().Functions {
		if function.AliasOf == "" {
			due["- "+function.FQN+": "] = slices.Contains(grants.Endings(), function.Operation)
		}
	}
	for _, module := range arm.Catalogue().Modules {
		granted := slices.ContainsFunc(operation.Table, func(row operation.Row) bool { return row.Module() == module.ID && grants.Allows(row.ID) })
		due["- "+module.Path+": "+module.Brief+" `"+module.Import+"`"] = granted
	}
	return due
}

func longWork(facts prompt.Facts) map[string]bool {
	has := facts.Grants.Has
	under := func(s config.MemoryStrategy) bool {
		return has(operation.Memories) && facts.Profile.Memories.Strategy == s
	}
	offered := has(operation.Skills) && len(facts.Skills) > 0
	return map[string]bool{
		"# Skills":                           offered,
		"- tidy-up: Puts things away.":       offered,
		"with no name, a skill":              offered,
		"# Long work":                        has(operation.Memories) || has(operation.ProgramLibrary) || has(operation.ManagedContext) || has(operation.Compaction),
		"not forget as a memory":             has(operation.Memories) && !facts.ReadOnlyMemories,
		"read them, but not change them":     has(operation.Memories) && facts.ReadOnlyMemories,
		"stays before you in full":           under(config.Scratchpad) && !facts.ReadOnlyMemories,
		"only an index":                      under(config.Markdown),
		"search them by keyword":             under(config.KeywordSearch),
		"- Memories:":                        under(config.Scratchpad) || under(config.Markdown),
		"- Tasks:":                           has(operation.Tasks),
		"patch the string and rerun":         has(operation.ProgramLibrary),
		"call's receipt":                     has(operation.ProgramLibrary) && facts.Profile.Reply == config.ReplyTool,
		"[turn N, T tokens; window P% full]": has(operation.ManagedContext),
		"window is compacted":                has(operation.Compaction),
		"- Summary:":                         has(operation.Compaction),
	}
}

func otherAgents(facts prompt.Facts) map[string]bool {
	has, listed := facts.Grants.Has, len(facts.Roster) > 0
	roster := listed && (has(operation.Subagents) || has(operation.Exec) || has(operation.ProjectManagement))
	return map[string]bool{
		"# Roster": roster,
		"- scout (ada): Looks around.\n- clerk (lisp)\n": roster,
		"subagent shares your workspace":                 listed && has(operation.Subagents),
		"An issue's agent works":                         listed && has(operation.ProjectManagement),
		"become another profile":                         listed && has(operation.Exec),
		"- Board:":                                       has(operation.ProjectManagement),
		"# State":                                        facts.State != "",
		"its state `" + facts.State + "`":                facts.State != "",
		"its exits: `check`, `ship`.":                    len(facts.Exits) > 0,
		"has no exit":                                    facts.State != "" && len(facts.Exits) == 0,
		"You are a reviewer":                             facts.Grants.Role == operation.Review,
		"later messages come as Tasks":                   facts.HasParent || has(operation.Fork) && has(operation.Subagents),
	}
}

func ownWords(arm *language.Registered) error {
	var problems gates.Problems
	segment := strings.TrimSpace(arm.Segment)
	if n := utf8.RuneCountInString(segment); n == 0 || n > maxSegmentCharacters {
		problems.Addf("the segment has %d characters, and may have 1 to %d", n, maxSegmentCharacters)
	}
	if n := len(paragraphBreak.Split(segment, -1)); n > maxSegmentParagraphs {
		problems.Addf("the segment has %d paragraphs, and may have %d", n, maxSegmentParagraphs)
	}
	if arm.Print == "" || !strings.Contains(prompt.NothingShown(arm, true), arm.Print) {
		problems.Addf("the nothing-shown notice does not name Descriptor.Print")
	}
	return problems.Err()
}

func TestThePromptSaysWhatHoldsAndNothingElse(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		assert.NoError(t, prompts(t, arm, prompt.System))
		assert.NoError(t, ownWords(arm))
	})
}

func TestTheGateCatchesAPromptThatIgnoresAFact(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		other := registry.All()[(slices.Index(registry.All(), arm)+1)%len(registry.All())]
		for caught, plant := range map[string]func(*prompt.Facts){
			`lacks "12.5 s"`:                                 func(f *prompt.Facts) { f.Profile.TimeoutSecs = 30 },
			`must not say "- File:"`:                         func(f *prompt.Facts) { f.Grants.Capabilities = operation.Capabilities() },
			`must not say "- ` + arm.Spell("session.finish"): func(f *prompt.Facts) { f.Grants.Role = operation.Standard },
			`must not say "` + other.Segment[:12]:            func(f *prompt.Facts) { f.Arm = other },
		} {
			assert.ErrorContains(t, prompts(t, arm, func(facts prompt.Facts) (string, error) {
				plant(&facts)
				return prompt.System(facts)
			}), caught)
		}
	})
}

func TestTheGateCatchesALongSegmentAndAMissingPrintFunction(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for segment, caught := range map[string]string{strings.Repeat("é", 701): "701 characters", "One.\n\nTwo.\n \nThree.": "3 paragraphs"} {
			assert.ErrorContains(t, ownWords(language.Register(arm.Arm, language.Parts{Segment: segment})), caught)
		}
		assert.ErrorContains(t, ownWords(gates.WithDescriptor(arm, func(d *language.Descriptor) { d.Print = "" })), "Descriptor.Print")
	})
}
