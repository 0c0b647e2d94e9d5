package main

import _ "LIBRARY"

func main() {}
