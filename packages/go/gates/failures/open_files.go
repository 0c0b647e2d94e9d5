package main

import "os"

var held []*os.File

func main() {
	for {
		file, err := os.Create("/tmp/held")
		if err != nil {
			panic(err) // ### program_throw "open /tmp/held: Out of memory"
		}
		held = append(held, file)
	}
}
