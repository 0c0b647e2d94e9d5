package cpp

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/gg/internal/language"
)

const (
	noThreads = "A program has one thread: std::thread cannot start, and std::async needs std::launch::deferred."

	nullCall = "call through a null function pointer"

	noRoomForResult = "The result of a call did not fit in the heap."
)

// eventWords words each event that the guest's shell reports.
var eventWords = map[string]string{
	"uncaught":   "uncaught exception of type {exception}",
	"escaped":    "uncaught exception of type {exception}\nIt reached a noexcept function or a destructor, so std::terminate was called.",
	"terminated": "std::terminate was called while handling an exception of type {exception}",
	"terminate":  "std::terminate was called without an active exception",
	"bad_alloc":  "uncaught exception of type std::bad_alloc",
	"assert":     "Assertion failed: {text}",
	"abort":      "abort() was called",
	"null":       "null pointer passed to {text}",
	"runtime":    "{text}",
}

// checkWords replaces those of the sanitizer's sentences that cover several faults, of which gg turns on one.
var checkWords = map[string]string{
	"Alignment, null, or object-size error":  "null pointer dereference",
	"Integer divide or remainder overflowed": "integer division by zero",
}

func (r report) words() string {
	exception := r.class
	if r.text != "" {
		exception += ": " + r.text
	}
	return strings.NewReplacer("{exception}", exception, "{text}", r.text).Replace(eventWords[r.event])
}

func errNoMain() *language.Error {
	return &language.Error{
		Band: language.Unsupported,
		Message: "The program defines no main function, so nothing would run. " +
			"Write a whole translation unit, with the statements inside `int main() { ... }` at file scope.",
	}
}

func at(place language.Location) string { return "    at " + place.String() }

func leftOut(errors, notes int) string {
	var counts []string
	if errors > 0 {
		counts = append(counts, english.Plural(errors, "more error", ""))
	}
	if notes > 0 {
		counts = append(counts, english.Plural(notes, "more note", ""))
	}
	return fmt.Sprintf("[%s left out]", strings.Join(counts, " and "))
}

func errModuleTooLarge() *language.Error {
	return &language.Error{Band: language.Unsupported, Message: "The module is too large for its exports to be read. Split it into several."}
}
