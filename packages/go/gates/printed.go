package main

import (
	"fmt"
	"os"
	"time"
)

func main() {
	ending := "ENDING"
	fmt.Println("first line")
	fmt.Fprintln(os.Stderr, "complaint")
	fmt.Print("last words")
	switch ending {
	case "throw":
		panic("boom")
	case "exit":
		os.Exit(3)
	case "sleep":
		time.Sleep(10 * time.Minute)
	case "loop":
		for {
		}
	}
}
