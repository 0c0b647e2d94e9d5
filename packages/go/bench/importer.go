package main

import "lib/tables"

func main() {
	orders, err := tables.Parse("item,count\nbolt,3\nnut,4\nbolt,5\n")
	if err != nil {
		panic(err)
	}
	totals, err := orders.Totals("item", "count")
	if err != nil {
		panic(err)
	}
	if err := tables.Show(totals); err != nil {
		panic(err)
	}
}
