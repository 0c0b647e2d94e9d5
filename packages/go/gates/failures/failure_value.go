package main

import "errors"

func main() error { // ### transpile_compile "func main must have no arguments and no return values"
	return errors.New("failed")
}
