package main

import (
	"fmt"
	"time"

	"gg/views"
)

func main() {
	local, clock := time.Unix(1767297600, 0), time.Date(2026, 3, 8, 5, 0, 0, 0, time.Local)
	if err := views.OpenText("time", fmt.Sprint(local.Day(), local.Hour(), clock.Unix())); err != nil {
		panic(err)
	}
}
