package main

func grow[T any](value T) { grow(&value) } // ### transpile_compile "instantiation cycle"

func main() { grow(0) }
