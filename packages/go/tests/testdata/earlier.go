package main

import "gg/views"

func main() {
	views.OpenText("clue", "The Needle is here.")
	panic("on purpose")
}
