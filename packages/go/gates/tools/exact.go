package main

import "lib/awkward"

func main() {
	newest, err := awkward.Newest()
	if err == nil {
		_, err = awkward.Fetch(newest.Id, newest.Raw)
	}
	if err != nil {
		panic(err)
	}
}
