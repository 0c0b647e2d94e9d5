package main

import (
	"gg/files"
	"gg/session"
	"gg/shell"
)

func main() {
	if err := files.EditFile("sum.sh", " - ", " + "); err != nil {
		panic(err)
	}
	if test, err := shell.Run("sh test.sh"); err == nil && test.ExitCode == 0 {
		session.Finish("The test passes.")
	}
}
