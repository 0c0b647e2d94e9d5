package main

import "os"

func main() {
	block := make([]byte, 1<<20)
	file, err := os.Create("/tmp/large")
	for err == nil {
		_, err = file.Write(block)
	}
	panic(err)
}
