// Command reflector prints the Go arm's catalogue, read with go/doc from the SDK's sources.
//
//	reflector LIBRARIES SOURCES
//
// LIBRARIES declares the library set. SOURCES is paths with spaces between; those of internal packages are passed over.
package main

import (
	"encoding/json"
	"log"
	"os"
	"strings"

	"example.com/gg/signatures/libraryset"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: reflector LIBRARIES SOURCES")
	}
	c, err := reflectSDK(strings.Fields(os.Args[2]))
	if err == nil {
		c.Libraries, err = libraryset.Read(os.Args[1])
	}
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(c)
	}
	if err != nil {
		log.Fatal(err)
	}
}
