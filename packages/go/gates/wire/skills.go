package main

import (
	"errors"

	"gg/core"
	"gg/skills"
)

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
	must(skills.ReadSkill("review"))
	_, err := skills.ReadSkill("absent")
	fails(core.NotFound, err)
}
