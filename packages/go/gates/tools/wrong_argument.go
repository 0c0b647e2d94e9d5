package main

import "lib/awkward"

func main() {
	awkward.GetSum(1.5, "two") // ### transpile_compile "cannot use .two. .* as int value"
}
