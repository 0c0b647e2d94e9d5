package main

import (
	"gg/views"
	"os"
	"strings"
)

func main() {
	found := "found:"
	for target := range strings.FieldsSeq("TARGETS") {
		if read, err := os.ReadFile(target); err == nil {
			found += string(read)
		}
	}
	views.OpenText("found", found)
}
