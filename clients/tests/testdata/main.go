package main

import (
	"context"
	"fmt"
	"log"

	"example.com/gg.git/clients/go/sandbox"
)

func price(_ context.Context, query struct{ Item string }) (float64, error) {
	return map[string]float64{"tea": 2.5}[query.Item], nil
}

func main() {
	ctx := context.Background()
	shop := sandbox.Library{Name: "shop", Tools: []sandbox.Tool{sandbox.NewTool("price", "Gives an item's price.", price)}}
	box, err := sandbox.Open(ctx, sandbox.Options{Language: "python", Libraries: []sandbox.Library{shop}})
	if err != nil {
		log.Fatal(err)
	}
	defer box.Close()
	result, err := box.Run(ctx, "from lib import shop\nprint(shop.price('tea'))")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Logs)
}
