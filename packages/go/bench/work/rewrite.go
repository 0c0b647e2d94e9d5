// Parses a JSON file, changes it and writes it again.
package main

import (
	"encoding/json"
	"fmt"
	"os"
)

func main() {
	text, err := os.ReadFile("orders.json")
	check(err)
	var orders []map[string]any
	check(json.Unmarshal(text, &orders))
	for _, order := range orders {
		order["cents"] = order["cents"].(float64) + float64(len(order["tags"].([]any)))
	}
	text, err = json.Marshal(orders)
	check(err)
	check(os.WriteFile("out.json", text, 0o644))
	fmt.Println("TITLE", len(orders), len(text))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
