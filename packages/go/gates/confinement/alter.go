package main

import (
	"os"
)

func main() {
	_ = os.Remove("removed.txt")
	_ = os.Rename("renamed.txt", "TARGETS/moved")
	_, _ = os.OpenFile("truncated.txt", os.O_RDONLY|os.O_TRUNC, 0)
	_ = os.Truncate("truncated.txt", 0)
	if os.Link("linked.txt", "TARGETS/link") == nil {
		_ = os.WriteFile("TARGETS/link", []byte("changed"), 0o644)
	}
}
