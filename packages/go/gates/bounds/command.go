package main

import "gg/shell"

func main() {
	if _, err := shell.Run("yes"); err != nil {
		panic(err)
	}
}
