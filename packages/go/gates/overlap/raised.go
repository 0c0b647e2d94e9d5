package main

import "lib/srv"

func main() {
	go func() {
		if _, err := srv.GetOrder(7); err != nil {
			panic(err) // ### program_api_error "no such order"
		}
	}()
	select {}
}
