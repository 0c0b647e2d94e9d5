package main

import (
	"errors"

	"gg/core"
	"gg/session"
)

func check(err error) {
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
	fails(core.Unavailable, session.Approve())
	fails(core.Unavailable, session.RequestChanges("Add a test.", "Fix the typo."))
	check(session.GiveUp("There is no disk."))
	check(session.Finish("All done."))
}
