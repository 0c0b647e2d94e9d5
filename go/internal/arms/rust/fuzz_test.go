package rust

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/fuzztest"
)

func FuzzDiagnostics(f *testing.F) {
	fuzztest.Seed(f, []string{
		`{"level":"error","message":"m","rendered":"error: can't find crate for ` + "`a`" + `\n","code":{"code":"E0463"},"spans":[{"file_name":"/l/m.rs","is_primary":true,"expansion":{"span":{"file_name":"program.rs","line_start":2,"column_start":3}}}]}`,
		`{"level":"error","code":{"code":"E0601"}}`,
	})
	f.Fuzz(func(t *testing.T, output string) {
		rejected := rejection(output)
		if rejected == nil {
			return
		}
		require.True(t, rejected.Band.Authored())
		require.True(t, rejected.Location == nil || isOwnFile(rejected.Location.File))
		require.Equal(t, rejected, rejection("a line that is no JSON\n"+output))
		for _, name := range (arm{}).UnresolvedImports(rejected.Message) {
			require.Contains(t, rejected.Message, "`"+name+"`")
		}
	})
}

func FuzzSource(f *testing.F) {
	fuzztest.Seed(f, append(fuzztest.Files(f, "testdata/modules/*.rs"),
		"/** a */ #[doc = \"b\"] pub const fn f<'a>(x: &'a A) -> B where A: C {} pub use {a::b, c as D}; impl T for S {} pub mod m { pub static S: &str = r#\"x\"#; }",
		"#[macro_export] macro_rules! m { ($a:expr) => {}; } pub trait T { fn f(); const C: u8 = b'\\''; } /* /* */ */"))
	f.Fuzz(func(t *testing.T, source string) {
		var check func(tokens []token, start, end int)
		check = func(tokens []token, start, end int) {
			for _, each := range tokens {
				if each.start < start || each.end() > end || each.text == "" || source[each.start:each.end()] != each.text {
					t.Fatalf("the token %q is not at %d", each.text, each.start)
				}
				check(each.inner, each.start+1, each.end())
				start = each.end()
			}
		}
		check(tokenize(source), 0, len(source))
		for name := range importedCrates(source) {
			require.Contains(t, source, name)
		}
		exports := readExports(source)
		if !strings.Contains(source, "\r") {
			require.Equal(t, exports, readExports(strings.ReplaceAll(source, "\n", "\r\n")), "with CRLF")
		}
		require.Len(t, tokenize(arm{}.Quote(source)), 1, "a quoted text is one literal")
	})
}
