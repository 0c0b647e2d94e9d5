package main

type node struct{ next *node }

func main() {
	first := &node{}
	println(first.next.next) // ### program_throw "nil pointer dereference"
}
