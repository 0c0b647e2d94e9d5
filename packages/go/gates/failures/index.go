package main

func main() {
	numbers := []int{1, 2, 3}
	println(numbers[len(numbers)]) // ### program_throw "index out of range \[3\] with length 3"
}
