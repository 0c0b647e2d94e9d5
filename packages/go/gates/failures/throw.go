package main

import "errors"

func check(n int) {
	if n > 2 {
		panic(errors.New("too many")) // ### program_throw "panic: too many"
	}
}

func main() {
	check(3)
}
