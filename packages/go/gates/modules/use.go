package main

import "gg/views"
IMPORT

func main() {
	views.OpenText("marker", ACCESS())
}
