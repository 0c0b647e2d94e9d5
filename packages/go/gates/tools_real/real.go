package main

import (
	"fmt"

	"lib/everything"
	"lib/filesystem"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	fmt.Println(must(everything.Echo("hi")).Text)
	fmt.Println(must(everything.GetStructuredContent(everything.GetStructuredContentLocationChicago)).Conditions)
	fmt.Println(must(filesystem.ReadTextFile("note.txt")).Content)
}
