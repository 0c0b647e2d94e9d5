// Loads a CSV file and groups its rows.
package main

import (
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
)

func main() {
	file, err := os.Open("orders.csv")
	check(err)
	rows, err := csv.NewReader(file).ReadAll()
	check(err)
	region, cents := slices.Index(rows[0], "region"), slices.Index(rows[0], "cents")
	totals := map[string]int{}
	for _, row := range rows[1:] {
		n, err := strconv.Atoi(row[cents])
		check(err)
		totals[row[region]] += n
	}
	fmt.Println("TITLE", len(rows)-1, len(totals), slices.Max(slices.Collect(maps.Values(totals))))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
