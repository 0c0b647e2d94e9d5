package main

import (
	"gg/views"
	"strings"
)

func main() {
	if err := views.OpenText("large", strings.Repeat("x", SIZE)); err != nil {
		panic(err)
	}
}
