package main

import (
	"strconv"
	"strings"
	"sync"

	"gg/views"
	"lib/srv"
)

func main() {
	totals := make([]string, 48)
	var calls sync.WaitGroup
	for id := range totals {
		calls.Go(func() {
			totals[id] = "failed"
			if order, err := srv.GetOrder(id); err == nil {
				totals[id] = strconv.Itoa(order.Total)
			}
		})
	}
	calls.Wait()
	views.OpenText("totals", strings.Join(totals, " "))
}
