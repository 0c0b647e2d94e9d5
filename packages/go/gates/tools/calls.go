package main

import (
	"errors"
	"fmt"

	"gg/core"
	"gg/views"
	"lib/awkward"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func show(label string, value any) {
	if err := views.OpenText(label, fmt.Sprint(value)); err != nil {
		panic(err)
	}
}

func main() {
	show("sum", must(awkward.GetSum(1.5, 2)).SumTotal)
	show("note", *must(awkward.GetSum(0, 5_000_000_000, awkward.GetSumArguments{Round: new(false)})).Note)
	must(awkward.GetSum3())
	must(awkward.GetSum2())
	text := must(awkward.FilesRead("a", "b")).Text
	show("text", text)
	must(awkward.Tool3dPrint(true))
	must(awkward.Class("t", "f", "s", awkward.ClassArguments{Proto: new("p")}))
	must(awkward.U5929U6c17(1, text, "d"))

	picked := must(awkward.Pick(awkward.StringOrInteger{Integer: new(7)}, nil, awkward.PickModeReadOnly, nil, map[string]int{"a-b": 1}))
	if picked.Mode == awkward.OptionReadWrite && picked.Owner == nil {
		show("mode", "yes")
	}

	tree := must(awkward.Tree(awkward.Node{Label: "a", Children: []awkward.Node{{Label: "b"}}, Next: &awkward.Node{Label: "c"}}))
	show("leaf", tree.Root.Children[0].Next.Label)

	must(awkward.Move(awkward.MoveFrom{X: 1, YPos: new(2)}, awkward.MoveFrom{X: 3}, []any{1, "two"}))
	must(awkward.Broken(map[string]any{"any": 1}))
	_, err := awkward.Fail()
	if failure, ok := errors.AsType[*core.APIError](err); ok {
		show("caught", failure.Message)
	}
}
