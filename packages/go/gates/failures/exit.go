package main

import "os"

func giveUp() {
	os.Exit(3) // ### program_exit "\b3\b"
}

func main() {
	giveUp()
}
