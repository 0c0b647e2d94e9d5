package main

import "sync"

func main() {
	var mutex sync.Mutex
	mutex.Unlock() // ### program_throw "fatal error: sync: unlock of unlocked mutex"
}
