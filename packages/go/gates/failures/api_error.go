package main

import "gg/files"

func load() {
	if _, err := files.ReadFile("missing.txt"); err != nil {
		panic(err) // ### program_api_error "not.found.*missing\.txt"
	}
}

func main() {
	load()
}
