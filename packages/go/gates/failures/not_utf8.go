package main

func main() {
	panic("é\xff\x00\ngoroutine 1 [running]:\nmain.main()\n\tmain.go:1") // ### program_throw "panic: é\?"
}
