// The collector runs often, and switches goroutines in the middle of calls. The results add up to twice the memory ceiling.
package main

import (
	"runtime/debug"
	"strings"
	"sync"

	"gg/files"
)

func main() {
	debug.SetGCPercent(5)
	var readers sync.WaitGroup
	for _, name := range []string{"a", "b", "c", "d"} {
		readers.Go(func() {
			line := strings.Repeat(name, 199)
			text := strings.Repeat(line+"\n", 1000)
			if _, err := files.WriteFile(name, text); err != nil {
				panic(err)
			}
			for range 140 {
				if read, err := files.ReadFile(name); err != nil || read.Contents != text {
					panic("a read is not its own")
				}
				matches, err := files.Search(name, files.SearchOptions{Path: name, Limit: 200})
				if err != nil || len(matches) != 200 {
					panic("a search is short")
				}
				for i, match := range matches {
					if match != (files.SearchMatch{Path: name, Line: i + 1, Text: line}) {
						panic("a match is not its own")
					}
				}
			}
		})
	}
	readers.Wait()
}
