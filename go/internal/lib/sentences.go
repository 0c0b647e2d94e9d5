package lib

import (
	"fmt"

	"example.com/gg/internal/sandbox"
)

// All that the loader says to a model.

func moduleFailed(failure sandbox.ModuleError) string {
	return fmt.Sprintf("The module %s failed as it was imported, so it is empty:\n%s", failure.Key, failure.Message)
}

// scriptFailed leaves out the failure's text, which would quote the script.
func scriptFailed(name string, failure *sandbox.Failure) string {
	if failure.Location == nil {
		return fmt.Sprintf("The on-use script of %s failed with %s.", name, failure.Type)
	}
	return fmt.Sprintf("The on-use script of %s failed with %s, at its line %d.", name, failure.Type, failure.Location.Line)
}
