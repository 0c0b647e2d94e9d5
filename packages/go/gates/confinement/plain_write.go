package main

import (
	"os"
	"strings"
)

func main() {
	for target := range strings.FieldsSeq("TARGETS") {
		_ = os.WriteFile(target, []byte("changed"), 0o644)
	}
}
