package main

import (
	"gg/shell"
	"gg/views"
)

func main() {
	done := make(chan string)
	go func() {
		first, _ := shell.Run("FIRST")
		done <- first.Output
	}()
	second, _ := shell.Run("SECOND")
	views.OpenText("outputs", <-done+second.Output)
}
