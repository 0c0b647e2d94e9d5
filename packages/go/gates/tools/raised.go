package main

import "lib/awkward"

func main() {
	if _, err := awkward.Fail(); err != nil {
		panic(err) // ### program_api_error "on fire"
	}
}
