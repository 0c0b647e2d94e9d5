package exercism

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/sdk/shell"
)

// track is what gg knows of one language's exercises.
type track struct {
	name string
	// extension is that of its solutions.
	extension string
	// command runs the tests, whose files are its arguments.
	command string
	// ran is a command that fails unless the tests got to their end, since a solution may exit with 0. $output names a
	// file of all that they printed.
	ran string
	// skip matches what switches a test off, and unskip replaces it.
	skip, unskip string
	// sources, if set, is a folder of which every file counts as the solution.
	sources string
}

const (
	jestSkip  = `\bx(test|it|describe)([(.])`
	junitSkip = `(?m)^[ \t]*@(?:Disabled|Ignore)\b(?:\(.*\))?`

	// Gradle cannot write the user's home, so it gets one of its own, and only reads the user's cache of dependencies.
	gradle = `export GRADLE_USER_HOME="$TMPDIR/gradle" GRADLE_RO_DEP_CACHE="$HOME/.gradle/caches"
export JAVA_TOOL_OPTIONS="-Djava.io.tmpdir='$TMPDIR'"
gradle --offline --no-daemon -Pkotlin.compiler.execution.strategy=in-process test`
	// Gradle counts a test during which the JVM exits as skipped.
	gradleRan = `grep -rq '<testcase' build/test-results && ! grep -rq '<skipped' build/test-results`
)

// printed is a track's ran, for a runner that ends with a summary.
func printed(pattern string) string { return "grep -Eq '" + pattern + `' "$output"` }

var tracks = []track{
	// bats runs a solution in a process of its own.
	{name: "bash", extension: ".sh", command: `bats "$@"`, skip: `(?m)^.*\$BATS_RUN_SKIPPED.*\|\| *skip\b`},
	{name: "c", extension: ".c", command: "make", ran: printed(`[0-9] Tests 0 Failures`), skip: `\bTEST_IGNORE\(\);`},
	{
		name: "cpp", extension: ".cpp", command: "cmake -S . -B build\ncmake --build build", ran: printed(`All tests passed`),
		skip: `defined\(EXERCISM_RUN_ALL_TESTS\)|(#\s*if)def\s+EXERCISM_RUN_ALL_TESTS`, unskip: "$1 1",
	},
	{name: "csharp", extension: ".cs", command: "dotnet test", skip: `(?:,\s*)?\bSkip\s*=\s*"[^"]*"(?:,\s*)?`},
	{
		// Mix would need a socket.
		name: "elixir", extension: ".ex", command: `for file; do elixir -pr 'lib/**/*.ex' -r test/test_helper.exs "$file"; done`,
		ran: printed(`Finished in [0-9]`), skip: `(?m)^[ \t]*@tag :pending\b`,
	},
	{name: "go", extension: ".go", command: "go test -v ./...", ran: printed(`PASS$`)},
	{name: "java", extension: ".java", command: gradle, ran: gradleRan, skip: junitSkip, sources: "src/main"},
	{name: "javascript", extension: ".js", command: `jest "$@"`, ran: printed(`Tests:.* passed`), skip: jestSkip, unskip: "$1$2"},
	{name: "kotlin", extension: ".kt", command: gradle, ran: gradleRan, skip: junitSkip, sources: "src/main"},
	{name: "php", extension: ".php", command: `phpunit "$@"`, ran: printed(`OK( \(|, but)`)},
	{name: "python", extension: ".py", command: `pytest -o markers=task "$@"`, ran: printed(`[0-9] passed`)},
	{
		name: "ruby", extension: ".rb", command: `for file; do ruby "$file"; done`, ran: printed(`[1-9][0-9]* runs, `),
		skip: `(?m)^[ \t]*skip[ \t]*(\r?)$`, unskip: "$1",
	},
	{
		// Each test binary has a summary of its own.
		name: "rust", extension: ".rs", command: "cargo test --offline", skip: `#\[ignore(?:\s*=\s*"[^"]*")?\]`,
		ran: `test "$(grep -Ec '^running [0-9]+ tests?$' "$output")" = "$(grep -c '^test result: ' "$output")"`,
	},
	{name: "typescript", extension: ".ts", command: `jest "$@"`, ran: printed(`Tests:.* passed`), skip: jestSkip, unskip: "$1$2"},
}

// Tracks names the tracks whose test command is known.
func Tracks() (names []string) {
	for _, t := range tracks {
		names = append(names, t.name)
	}
	return names
}

// trackOf goes by the track's own name if there is one, and otherwise by the solution's files. An unknown track has no command.
func trackOf(name string, solution []string) track {
	for _, t := range tracks {
		if t.name == name || name == "" && slices.ContainsFunc(solution, func(file string) bool { return path.Ext(file) == t.extension }) {
			return t
		}
	}
	return track{name: name}
}

// enable switches on the tests in a file that the track ships as skipped. Each line keeps its number.
func (t track) enable(source []byte) []byte {
	if t.skip == "" {
		return source
	}
	return regexp.MustCompile(t.skip).ReplaceAll(source, []byte(t.unskip))
}

func words(all []string) string {
	quoted := make([]string, len(all))
	for i, text := range all {
		quoted[i] = shell.Word(text)
	}
	return strings.Join(quoted, " ")
}
