package main

import (
	"fmt"
	"strings"
)

func main() {
	lines := strings.Repeat("\n", 1<<20)
	for {
		fmt.Print(lines)
	}
}
