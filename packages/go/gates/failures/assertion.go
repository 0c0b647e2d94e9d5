package main

func main() {
	var value any = "text"
	println(value.(int)) // ### program_throw "interface conversion: .* is string, not int"
}
