package cpp

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"example.com/gg/internal/text/excerpt"
)

// report is a failure as the guest's shell states it, in packages/cpp/shell/report.hpp.
type report struct {
	// event is a key of eventWords.
	event string
	// class is an exception's type, demangled.
	class string
	text  string
}

// abiNamespace is libc++'s inline namespace, which no author writes.
var abiNamespace = regexp.MustCompile(`\bstd::__2::(__fs::)?`)

func parseReport(message string) (report, bool) {
	fields := strings.SplitN(message, "\n", 3)
	if len(fields) != 3 || eventWords[fields[0]] == "" {
		return report{}, false
	}
	for i, field := range fields {
		if plain, err := url.PathUnescape(field); err == nil {
			fields[i] = excerpt.Valid(plain)
		}
	}
	class := fields[1]
	if name, err := demangle.ToString("_ZTS" + class); err == nil {
		class = strings.TrimPrefix(name, "typeinfo name for ")
	}
	return report{event: fields[0], class: plainName(class), text: fields[2]}, true
}

// plainName spells a demangled name as its author would.
func plainName(name string) string {
	name = abiNamespace.ReplaceAllString(name, "std::")
	return strings.ReplaceAll(name, "std::basic_string<char, std::char_traits<char>, std::allocator<char> >", "std::string")
}
