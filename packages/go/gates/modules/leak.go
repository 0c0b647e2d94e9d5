package main

IMPORT

func main() {
	ACCESS()
	views.OpenText("label", "body") // ### transpile_compile "undefined: views"
}
