package main

func main() {
	var count int = "three" // ### transpile_compile "cannot use .three."
	println(count)
}
