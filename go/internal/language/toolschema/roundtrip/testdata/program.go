package main

import (
	"errors"
	"fmt"
	"math"

	"gg/core"
	"lib/edges"
)

func main() {
	for _, arguments := range []edges.SendArguments{
		{Owner: new((*string)(nil)), Page: new(0), Tags: []string{}},
		{A: new(true), Arg: new(false), Weights: []float64{2, 0.5}},
		{Weights: []float64{1, math.NaN()}},
		{Mode: new(edges.SendMode("slow"))},
		{Id: &edges.StringOrInteger2{}},
		{Tags: []string{"\xff"}},
	} {
		if _, err := edges.Send(arguments); err != nil {
			fmt.Println(err)
		}
	}
	for {
		read, err := edges.Read()
		if failure, ok := errors.AsType[*core.APIError](err); ok {
			if failure.Code != core.Other {
				return
			}
			fmt.Println(failure.Message)
			continue
		}
		line := fmt.Sprint(read.Count, read.Note != nil)
		for _, shape := range read.Shapes {
			if shape.Circle != nil {
				line += " circle"
			}
			if shape.Square != nil {
				line += " square"
			}
		}
		fmt.Println(line)
	}
}
