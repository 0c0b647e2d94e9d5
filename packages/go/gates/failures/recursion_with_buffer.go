package main

func depth(n int) int {
	var buffer [4096]int
	buffer[n%len(buffer)] = n
	return depth(n+1) + buffer[n%7] // ### program_throw "stack overflow"
}

func main() {
	println(depth(0))
}
