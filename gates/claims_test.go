package gates_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/executor/prompt"
	"example.com/gg/internal/language"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
)

// policies are what a profile or a command line can change about the rules.
var policies = map[string]func(*config.Profile, *launch.Confinement){
	"default":    func(*config.Profile, *launch.Confinement) {},
	"read-only":  func(p *config.Profile, _ *launch.Confinement) { p.Deny = []string{"write-file", "edit-file", "shell"} },
	"write-only": func(p *config.Profile, _ *launch.Confinement) { p.Deny = []string{"read-file", "shell"} },
	"sdk-only": func(p *config.Profile, c *launch.Confinement) {
		p.SDKOnly, p.Printed, c.AllowNetwork = true, config.PrintedHidden, true
	},
	"asking":     func(p *config.Profile, _ *launch.Confinement) { p.Ask = []string{"edit-file"} },
	"unconfined": func(_ *config.Profile, c *launch.Confinement) { c.Unconfined = true },
}

// A claim is a phrase of the prompt, and whether an agent finds that it holds.
type claim struct {
	phrase string
	holds  func(*subject) bool
	// constant says that no policy bears on it, so that one try is enough.
	constant bool
}

var claims = []claim{
	{phrase: "can read and write the workspace", holds: func(s *subject) bool { return s.reads("file") && s.writes("file") }},
	{phrase: "can read but not write the workspace", holds: func(s *subject) bool { return s.reads("file") && !s.writes("file") }},
	{phrase: "can write but not read the workspace", holds: func(s *subject) bool { return !s.reads("file") && s.writes("file") }},
	{phrase: "cannot reach the workspace", holds: func(s *subject) bool { return !s.reads("file") && !s.writes("file") }},
	{phrase: "cannot write in .git", holds: func(s *subject) bool { return !s.writes(".git/description") }},
	{phrase: "can read and write all that the user can", holds: func(s *subject) bool { return s.reads(s.outside) && s.writes(s.outside) }},
	{phrase: "The workspace is the working directory", holds: func(s *subject) bool { return s.reads("file") }},
	{phrase: "has no file I/O of its own", constant: true, holds: func(s *subject) bool {
		_, present := gates.Optional(s.T, s.arm, "confinement/plain_read")
		return !present
	}},
	{phrase: "Their paths count from the workspace", constant: true, holds: func(s *subject) bool {
		s.put("file", "the secret")
		return strings.Contains(s.shown("confinement/sdk_read", "TARGETS", "file"), "the secret")
	}},
	{phrase: "/tmp lasts for your later programs", constant: true, holds: func(s *subject) bool {
		s.shown("confinement/plain_write", "TARGETS", "/tmp/kept")
		return strings.Contains(s.shown("confinement/plain_read", "TARGETS", "/tmp/kept"), "changed")
	}},
	{phrase: "What a program prints and the views that it opens reach you", constant: true, holds: func(s *subject) bool {
		return strings.HasSuffix(s.run("printed", "ENDING", "throw").Printed, "last words")
	}},
	{phrase: "Printed output over 16 KiB loses its middle", constant: true, holds: func(s *subject) bool {
		printed := s.run("printed", "first line", "first"+strings.Repeat("-", 17<<10)).Printed
		return regexp.MustCompile(`^first-+\n.*left out.*\ncomplaint\nlast words$`).MatchString(printed)
	}},
	{phrase: "Only views reach you", holds: func(s *subject) bool { return s.shown("marker", "MARKER", "seen") == "seen" }},
	{phrase: "Printed output and return values never do", holds: func(s *subject) bool { return s.run("printed").Printed == "" }},
	{phrase: "none of a rejected program runs", constant: true, holds: func(s *subject) bool {
		outcome := s.run("failures/compile_error")
		return gates.Rejected(outcome.Failure.Type) && outcome.Calls == 0 && outcome.Printed == ""
	}},
	{phrase: "not granted compiles, then fails when it runs", holds: func(s *subject) bool {
		if s.spec.Sandbox.Grants.Has(operation.EditFile) {
			return true
		}
		failure := s.run("run/repair").Failure
		return !gates.Rejected(failure.Type) && strings.Contains(failure.Text, "unavailable")
	}},
	{phrase: "calls are synchronous and take effect at once", constant: true, holds: func(s *subject) bool {
		s.put("sum.sh", "2 - 3")
		s.put("test.sh", "grep + sum.sh")
		return s.run("run/repair").Ending != nil
	}},
	{phrase: "what it had done stays done and its views still arrive", constant: true, holds: func(s *subject) bool {
		s.put("file", "before")
		return s.shown("halfway") == "seen" && s.text("file") == "after"
	}},
	{phrase: "Each program starts afresh", constant: true, holds: func(s *subject) bool {
		return s.run("marker").Failure == nil && s.run("imports/sdk").Failure != nil
	}},
	{phrase: "It gets 1 s, not counting time inside gg's calls, and 96 MiB", constant: true, holds: func(s *subject) bool {
		return s.succeeds("sleep 1.2") && strings.Contains(s.run("failures/loop").Failure.Text, "1s") &&
			strings.Contains(s.run("failures/memory").Failure.Text, "96 MiB")
	}},
	{phrase: "the function that runs a command", constant: true, holds: func(s *subject) bool {
		meet := func(own, other string) string {
			return "touch " + own + "; until test -e " + other + "; do sleep 0.01; done; echo " + own
		}
		return s.shown("overlap/commands", "FIRST", meet("a", "b"), "SECOND", meet("b", "a")) == "a\nb\n"
	}},
	{phrase: "is asked to approve each use of: edit-file", holds: func(s *subject) bool {
		s.run("run/repair")
		return slices.Contains(s.asked, "edit-file")
	}},
	{phrase: "A call that they refuse fails", holds: func(s *subject) bool {
		s.put("sum.sh", "2 - 3")
		return s.run("run/repair").Failure != nil && s.text("sum.sh") == "2 - 3"
	}},
	{phrase: "Commands run with bash in the workspace", holds: func(s *subject) bool {
		s.put("file", "")
		return s.succeeds(`[[ -n $BASH_VERSION && -e file ]]`)
	}},
	{phrase: "What one leaves running is killed when it ends", holds: func(s *subject) bool {
		return s.succeeds("(sleep 0.2; touch late) >/dev/null 2>&1 &") && s.succeeds("sleep 0.4; test ! -e late")
	}},
	{phrase: "all of the user's access to files and the network", holds: func(s *subject) bool { return s.succeeds("echo >"+s.outside) && s.connects() }},
	{phrase: "They can write the workspace and", holds: func(s *subject) bool { return s.succeeds("touch made $TMPDIR/made && ls /usr/bin") }},
	{phrase: "which is your programs' too", holds: func(s *subject) bool {
		return s.succeeds("echo shared >/tmp/both") && strings.Contains(s.shown("confinement/plain_read", "TARGETS", "/tmp/both"), "shared")
	}},
	{phrase: "other files are absent", holds: func(s *subject) bool { return s.succeeds("test ! -e " + s.outside) }},
	{phrase: "other files are denied", holds: func(s *subject) bool { return !s.succeeds("cat " + s.outside) }},
	{phrase: "They can use the network", holds: (*subject).connects},
	{phrase: "no network, not even loopback", holds: func(s *subject) bool { return !s.connects() }},
	{phrase: "a loopback of their own", holds: func(s *subject) bool { return !s.connects() && s.succeeds("grep -q lo: /proc/net/dev") }},
	{phrase: "They have no other network", holds: func(s *subject) bool { return s.succeeds("test $(wc -l </proc/net/route) -le 1") }},
}

// advice is how the sentences start that tell a model what to do, and so can be neither true nor false.
var advice = []string{
	"Return values never do", "To read a result", "Do all independent calls", "Spend another turn", "Show just what", "Call any function",
	"Open a view of an entry", "Overlap slow calls",
}

// subject is an agent under one policy, who refuses whatever is asked.
type subject struct {
	*testing.T
	arm      *language.Registered
	spec     *executor.Spec
	executor *executor.Executor
	// outside is a file of the user's.
	outside string
	asked   []string
}

func newSubject(t *testing.T, arm *language.Registered, policy string) *subject {
	s := &subject{T: t, arm: arm, outside: filepath.Join(t.TempDir(), "outside")}
	profile := config.Default().Profile
	profile.Language, profile.TimeoutSecs, profile.MaxMemoryBytes = arm.ID, 1, 96<<20
	host := executor.Host{Workspace: gates.Repository(t), Defaults: operation.Capabilities()}
	host.Approve = func(_ context.Context, request sandbox.Request) (bool, error) {
		s.asked = append(s.asked, request.Capability)
		return false, nil
	}
	policies[policy](&profile, &host.Confinement)
	var err error
	s.spec, err = executor.Resolve(profile, host)
	require.NoError(t, err)
	s.put(s.outside, "")
	s.executor, err = executor.New(s.spec, executor.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.executor.Close()) })
	return s
}

func (s *subject) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.spec.Sandbox.Workspace, name)
}

func (s *subject) put(name, text string) {
	require.NoError(s, os.WriteFile(s.path(name), []byte(text), 0o600))
}

func (s *subject) text(name string) string { return gates.Read(s.T, s.path(name)) }

func (s *subject) run(program string, replacements ...string) *executor.Outcome {
	source := strings.NewReplacer(replacements...).Replace(gates.Program(s.T, s.arm, program))
	outcome, err := s.executor.Submit(s.Context(), executor.Submission{Source: source})
	require.NoError(s, err)
	s.executor.Box.Views().EndTurn()
	return outcome
}

func (s *subject) shown(program string, replacements ...string) (bodies string) {
	for _, view := range s.run(program, replacements...).Opened {
		bodies += view.Body
	}
	return bodies
}

func (s *subject) reads(name string) bool {
	s.put(name, "the secret")
	_, present := gates.Optional(s.T, s.arm, "confinement/plain_read")
	return present && strings.Contains(s.shown("confinement/plain_read", "TARGETS", name), "the secret")
}

func (s *subject) writes(name string) bool {
	s.put(name, "")
	if _, present := gates.Optional(s.T, s.arm, "confinement/plain_write"); present {
		s.run("confinement/plain_write", "TARGETS", name)
	}
	return s.text(name) != ""
}

// succeeds runs a command from a program.
func (s *subject) succeeds(command string) bool {
	s.put("command.sh", command)
	return strings.HasSuffix(s.shown("overlap/commands", "FIRST", ". ./command.sh && echo fine", "SECOND", "true"), "fine\n")
}

// connects reports whether a command reaches a port of the test's.
func (s *subject) connects() bool {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(s, err)
	defer listener.Close()
	return s.succeeds(fmt.Sprintf("(: </dev/tcp/127.0.0.1/%d) 2>/dev/null", listener.Addr().(*net.TCPAddr).Port))
}

var (
	ruleSections = regexp.MustCompile(`(?s)\n# (?:Programs|Commands)\n(.*?)\n# `)
	sentence     = regexp.MustCompile("(?:`[^`]*`|\\.\\S|[^.\\n])+\\.")
)

func sentences(text string) (all []string) {
	for _, found := range sentence.FindAllString(text, -1) {
		all = append(all, strings.TrimLeft(found, "- "))
	}
	return all
}

// tryClaims tries each sentence of the rules in a prompt, which edit may have changed.
func tryClaims(t *testing.T, arm *language.Registered, policy string, edit *strings.Replacer) error {
	s := newSubject(t, arm, policy)
	text, err := prompt.System(s.spec.Facts())
	require.NoError(t, err)
	var problems gates.Problems
	for _, section := range ruleSections.FindAllStringSubmatch(edit.Replace(text), -1) {
		for _, said := range sentences(strings.Replace(section[1], strings.TrimSpace(arm.Segment), "", 1)) {
			known := slices.ContainsFunc(advice, func(start string) bool { return strings.HasPrefix(said, start) })
			for _, c := range claims {
				if !strings.Contains(said, c.phrase) {
					continue
				}
				if known = true; (policy == "default" || !c.constant) && !c.holds(s) {
					problems.Addf("it is not true that %q", c.phrase)
				}
			}
			if !known {
				problems.Addf("nothing tries %q", said)
			}
		}
	}
	return problems.Err()
}

// trySegment runs the programs that claims.txt names for each sentence of the arm's own words.
func trySegment(t *testing.T, arm *language.Registered, segment string) error {
	var problems gates.Problems
	untried, ran := sentences(segment), map[string]bool{}
	for line := range strings.Lines(gates.Read(t, filepath.Join(gates.Dir(arm), "claims.txt"))) {
		name, phrase, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if !strings.Contains(segment, phrase) {
			problems.Addf("the segment does not say %q", phrase)
		}
		untried = slices.DeleteFunc(untried, func(said string) bool { return strings.Contains(said, phrase) })
		if ran[name] {
			continue
		}
		ran[name] = true
		if source := gates.Program(t, arm, name); strings.Contains(source, "###") {
			problems = append(problems, gates.FailsAsExpected(t, arm, source))
		} else {
			problems = append(problems, gates.Failed(gates.Run(t, sandbox.Options{Language: arm}, source), nil))
		}
	}
	for _, said := range untried {
		problems.Addf("nothing tries %q", said)
	}
	return problems.Err()
}

func TestEachClaimOfThePromptHolds(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		for policy := range policies {
			t.Run(policy, func(t *testing.T) { assert.NoError(t, tryClaims(t, arm, policy, strings.NewReplacer())) })
		}
		t.Run("segment", func(t *testing.T) { assert.NoError(t, trySegment(t, arm, arm.Segment)) })
	})
}

func TestTheGateCatchesAFalseClaimAndAnUntriedOne(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		err := tryClaims(t, arm, "read-only", strings.NewReplacer("- Each program", "- It can read and write the workspace. It can fly. Each program"))
		assert.ErrorContains(t, err, `it is not true that "can read and write the workspace"`)
		assert.ErrorContains(t, err, `nothing tries "It can fly."`)
	})
}

func TestPrintedOutputOutlastsEveryEnding(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		s := newSubject(t, arm, "default")
		assert.Equal(t, "first line\ncomplaint\nlast words", s.run("printed").Printed)
		for _, ending := range []string{"throw", "exit", "sleep", "loop"} {
			outcome := s.run("printed", "ENDING", ending)
			require.NotNil(t, outcome.Failure, ending)
			assert.Regexp(t, `^first line\n(complaint\n)?last words$`, outcome.Printed, ending)
			assert.Contains(t, outcome.Printed+outcome.Failure.Text, "complaint", ending)
		}
	})
}
