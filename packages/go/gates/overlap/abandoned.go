package main

import (
	"time"

	"lib/srv"
)

func main() {
	go srv.GetOrder(1)
	time.Sleep(20 * time.Millisecond)
}
