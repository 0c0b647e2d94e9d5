// What the host refuses, and what the wire could not carry, both arrive as an APIError.
package main

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"gg/core"
	"gg/files"
	"gg/session"
	"gg/shell"
	"gg/views"
)

func failure[T any](_ T, err error) core.APIError {
	var failure *core.APIError
	same(errors.As(err, &failure), true)
	return *failure
}

func main() {
	_, err := files.ReadFile("missing")
	missing := failure(0, err)
	same([]any{missing.Code, missing.Operation, strings.Contains(missing.Message, "missing")}, []any{core.NotFound, "read_file", true})
	same(err.Error(), "read_file failed with not-found: "+missing.Message)
	same(errors.Is(fmt.Errorf("reading: %w", err), core.NotFound), true)
	same(errors.Is(err, core.Conflict), false)

	same(failure(views.OpenFile("a", views.FileOptions{Offset: -10, Limit: -2})),
		core.APIError{Code: core.InvalidArgument, Operation: "open_file", Message: "offset must not be negative, but is -10"})
	for _, bad := range []string{"\x80", "\xEF\xBF", "\xE2\x82!", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"} {
		same(failure(files.WriteFile("a", "é"+bad)).Message, "contents must be UTF-8, but is not at byte offset 2")
	}
	must(files.WriteFile("a", "\uFFFD\U0010FFFF\uFFFD"))

	same(failure(0, files.EditFile("a", "\uFFFD", "")).Code, core.Conflict)
	same(failure(files.ReadFile("../a")).Code, core.Refused)
	same(failure(shell.Run("sleep 60", shell.Options{Timeout: time.Millisecond})).Code, core.LimitExceeded)
	same(failure(shell.Run("true", shell.Options{Timeout: -time.Second})).Code, core.InvalidArgument)
	same(failure(0, session.RequestChanges("fine", "\xFF")).Code, core.InvalidArgument)
	same(failure(0, session.Approve()).Code, core.Unavailable)
}

func must[T any](value T, err error) T {
	same(err, nil)
	return value
}

func same[T any](got, want T) {
	if !reflect.DeepEqual(got, want) {
		panic(fmt.Sprintf("got %+v, want %+v", got, want))
	}
}
