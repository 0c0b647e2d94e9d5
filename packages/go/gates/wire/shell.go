package main

import (
	"time"

	"gg/shell"
)

func must[T any](_ T, err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	must(shell.Run("true"))
	must(shell.Run("exit 3", shell.Options{Timeout: time.Duration(20.5 * float64(time.Second))}))
	must(shell.Run("cat", shell.Options{Stdin: "café"}))
	server, err := shell.Start("echo prêt; sleep 60")
	must(server, err)
	must(shell.Read(server, shell.WaitOptions{Until: "prêt", Timeout: 20500 * time.Millisecond}))
	must(shell.Read(server))
	must(shell.Stop(server))
}
