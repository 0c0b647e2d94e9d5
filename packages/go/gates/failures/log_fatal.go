package main

import "log"

func main() {
	log.Fatal("no input") // ### program_exit "no input"
}
