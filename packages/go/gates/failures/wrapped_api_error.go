package main

import "fmt"
import "gg/files"

func main() {
	_, err := files.ReadFile("missing.txt")
	panic(fmt.Errorf("loading: %w", err)) // ### program_api_error "loading: .*not.found"
}
