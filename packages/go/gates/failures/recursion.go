package main

func depth(n int) int {
	return depth(n+1) + 1 // ### program_throw "stack overflow"
}

func main() {
	println(depth(0))
}
