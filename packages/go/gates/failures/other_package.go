// Package tools is no program.
package tools // ### transpile_unsupported "package main"

func main() {}
