package main

import (
	"gg/files"
	"gg/views"
)

func main() {
	if _, err := files.WriteFile("file", "after"); err != nil {
		panic(err)
	}
	if err := views.OpenText("marker", "seen"); err != nil {
		panic(err)
	}
	panic("halfway")
}
