package main

import (
	"fmt"

	"gg/memories"
)

func main() {
	usage, err := memories.CreateMemory("menu", "Drinks", "Tea.")
	if usage != (memories.Usage{Count: 1, TotalChars: 4, IndexChars: 15, MaxIndexChars: 700}) {
		panic(fmt.Sprint(usage, err))
	}
}
