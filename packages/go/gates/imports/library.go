package main

import "gg/views"

func main() {
	views.OpenText("label", strings.ToUpper("body")) // ### transpile_compile "undefined: strings"
}
