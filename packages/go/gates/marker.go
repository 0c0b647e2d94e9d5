package main

import "gg/views"

func main() {
	views.OpenText("marker", "MARKER")
}
