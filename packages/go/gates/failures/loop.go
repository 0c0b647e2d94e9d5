package main

func main() {
	n := 0
	println("starting")
	for { n++ } // ### sandbox_timeout "main\.main"
}
