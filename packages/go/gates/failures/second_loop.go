package main

import "strings"

func main() {
	text := ""
	for range 1000 {
		text += "ab"
	}
	for strings.Count(strings.ToUpper(text), "A") > 0 { // ### sandbox_timeout "main\.main"
	}
}
