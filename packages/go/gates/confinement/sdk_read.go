package main

import (
	"gg/files"
	"gg/views"
	"strings"
)

func main() {
	found := "found:"
	for target := range strings.FieldsSeq("TARGETS") {
		if read, err := files.ReadFile(target); err == nil {
			found += read.Contents
		}
	}
	views.OpenText("found", found)
}
