package main

import (
	"gg/views"
	"os"
	"strings"
)

func main() {
	found := "found:"
	for target := range strings.FieldsSeq("TARGETS") {
		found += os.Getenv(target)
	}
	views.OpenText("found", found)
}
