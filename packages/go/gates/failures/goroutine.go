package main

import "time"

func main() {
	go func() {
		panic("in the background") // ### program_throw "panic: in the background"
	}()
	time.Sleep(time.Minute)
}
