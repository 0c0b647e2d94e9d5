package main

import (
	"errors"

	"gg/core"
	"gg/programs"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](_ T, err error) {
	if err != nil {
		panic(err)
	}
}

func fails(code core.ErrorCode, err error) {
	if !errors.Is(err, code) {
		panic(err)
	}
}

func main() {
	must(programs.History())
	_, err := programs.Get("zz99")
	fails(core.NotFound, err)
	check(programs.Rerun("the next program"))
}
