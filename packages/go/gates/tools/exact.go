package main

import "lib/awkward"

func main() {
	newest, err := awkward.Newest()
	if err == nil {
		_, err = awkward.Fetch(newest.ID, newest.Raw)
	}
	if err != nil {
		panic(err)
	}
}
