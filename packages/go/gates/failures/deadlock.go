package main

func main() {
	results := make(chan int)
	println(<-results) // ### program_throw "all goroutines are asleep"
}
