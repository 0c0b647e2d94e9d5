package main

import (
	"strconv"

	"gg/files"
)

func main() {
	for i := range 100 {
		if err := files.EditFile("shared.txt", "<NAME "+strconv.Itoa(i)+">", "[NAME "+strconv.Itoa(i)+"]"); err != nil {
			panic(err)
		}
	}
}
