package main

func main() {
	var counts map[string]int
	counts["a"]++ // ### program_throw "assignment to entry in nil map"
}
