package main

func main() {
	println(1 2) // ### transpile_syntax "syntax error"
}
