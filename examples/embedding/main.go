// Command inventory lets a sandboxed Python program call one of its Go functions.
package main

import (
	"context"
	"fmt"
	"log"
	"strings"

	"example.com/gg/gg"
)

type query struct {
	Below int `json:"below" jsonschema:"Lists the parts with fewer units than this."`
}

type part struct {
	Name  string `json:"name"`
	Units int    `json:"units"`
}

func runningLow(_ context.Context, q query) (low []part, _ error) {
	for _, p := range []part{{"bolt", 120}, {"nut", 8}, {"washer", 3}} {
		if p.Units < q.Below {
			low = append(low, p)
		}
	}
	return low, nil
}

const program = `from lib import stock

for part in stock.running_low(below=10):
    print("order", 100 - part["units"], part["name"])
`

func run(ctx context.Context) error {
	sandbox, err := gg.NewSandbox(gg.Options{Language: "python", Libraries: []gg.Library{{
		Name:  "stock",
		Tools: []gg.Tool{gg.NewTool("running_low", "Lists the parts that are running out.", runningLow)},
	}}})
	if err != nil {
		return err
	}
	defer sandbox.Close()
	result, err := sandbox.Run(ctx, program)
	if err != nil {
		return err
	}
	if !result.OK {
		return fmt.Errorf("the program failed: %s", result.Error)
	}
	fmt.Println(strings.Join(result.Logs, "\n"))
	return nil
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
