package main

import "time"

func main() {
	time.Sleep(time.Hour) // ### sandbox_timeout "\[sleep\]"
}
