package main

func share(total, people int) int {
	return total / people // ### program_throw "integer divide by zero"
}

func main() {
	println(share(1, 0))
}
