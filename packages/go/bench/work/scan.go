// Runs a regular expression over a log.
package main

import (
	"bufio"
	"fmt"
	"os"
	"regexp"
	"strconv"
)

func main() {
	failed := regexp.MustCompile(`ERROR \[(\w+)\] .* took (\d+)ms`)
	log, err := os.Open("server.log")
	check(err)
	count, total := 0, 0
	lines := bufio.NewScanner(log)
	for lines.Scan() {
		if match := failed.FindStringSubmatch(lines.Text()); match != nil {
			took, err := strconv.Atoi(match[2])
			check(err)
			count, total = count+1, total+took
		}
	}
	check(lines.Err())
	fmt.Println("TITLE", count, total)
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
