package main

import (
	"gg/files"
	"strings"
)

func main() {
	for target := range strings.FieldsSeq("TARGETS") {
		_, _ = files.WriteFile(target, "changed")
	}
}
