// Reads every file of a folder.
package main

import (
	"bytes"
	"fmt"
	"os"
)

func main() {
	entries, err := os.ReadDir("notes")
	check(err)
	lines := 0
	for _, entry := range entries {
		text, err := os.ReadFile("notes/" + entry.Name())
		check(err)
		lines += bytes.Count(text, []byte("\n"))
	}
	fmt.Println("TITLE", lines)
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
