package main

import "strings"

func main() {
	views.OpenText("label", strings.ToUpper("body")) // ### transpile_compile "undefined: views"
}
