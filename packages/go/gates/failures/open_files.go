package main

import "os"

var held []*os.File

func main() {
	for {
		file, err := os.Create("/tmp/held")
		if err != nil {
			panic(err) // ### program_throw "open /tmp/held: Too many open files"
		}
		held = append(held, file)
	}
}
