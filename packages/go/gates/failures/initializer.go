package main

import "regexp"

var word = regexp.MustCompile("(") // ### program_throw "missing closing \)"

func main() {
	println(word.NumSubexp())
}
