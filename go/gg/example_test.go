package gg_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"example.com/gg/gg"
)

func ExampleSandbox_Run() {
	sandbox, err := gg.NewSandbox(gg.Options{Language: "python"})
	if err != nil {
		log.Fatal(err)
	}
	defer sandbox.Close()
	result, err := sandbox.Run(context.Background(), "print(6 * 7)\nprint(1 / 0)")
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(result.Logs, result.OK, result.Location.Line)
	// Output: [42] false 2
}

type Query struct {
	City string `json:"city" jsonschema:"The city's English name."`
	Days int    `json:"days,omitempty" jsonschema:"How many days ahead. The default is 1."`
}

type Day struct {
	Celsius float64 `json:"celsius"`
}

func forecast(_ context.Context, query Query) ([]Day, error) {
	if query.City != "Oslo" {
		return nil, errors.New("there is no station in " + query.City)
	}
	return []Day{{-3}, {1.5}}[:min(max(query.Days, 1), 2)], nil
}

func ExampleNewTool() {
	sandbox, err := gg.NewSandbox(gg.Options{Language: "python", Libraries: []gg.Library{{
		Name:  "weather",
		Tools: []gg.Tool{gg.NewTool("forecast", "Gives the coming days' temperatures.", forecast)},
	}}})
	if err != nil {
		log.Fatal(err)
	}
	defer sandbox.Close()
	result, err := sandbox.Run(context.Background(), `from lib import weather
print(max(day["celsius"] for day in weather.forecast("Oslo", days=2)))`)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(result.Logs, result.Error)
	// Output: [1.5]
}

func ExampleRun() {
	runs, err := os.MkdirTemp("", "runs")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(runs)
	result, err := gg.Run(context.Background(), gg.RunOptions{
		Options: gg.Options{Language: "python", Deny: []string{"shell", "write-file"}, Libraries: []gg.Library{{
			Name:  "weather",
			Tools: []gg.Tool{gg.NewTool("forecast", "Gives the coming days' temperatures.", forecast)},
		}}},
		Task:  "Will it freeze in Oslo tomorrow?",
		Model: "replay/testdata/frost.jsonl", // Scripted replies. A real model is such as "anthropic/NAME".
		Runs:  runs,
	})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(result.Status, result.Summary)
	// Output: completed Yes: -3 °C.
}
