// Package fuzztest seeds fuzz targets, so that an ordinary test run tries more than the examples.
package fuzztest

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

// variations is how many changed examples a test run tries. They are the same on every run.
const variations = 300

// Seed adds examples, and variations of them, to a target whose first argument is a string.
// rest are its other arguments.
func Seed(f *testing.F, examples []string, rest ...any) {
	add := func(text string) { f.Add(append([]any{text}, rest...)...) }
	for _, example := range examples {
		add(example)
	}
	if flag.Lookup("test.fuzz").Value.String() != "" {
		return // The fuzzer makes its own.
	}
	random := rand.New(rand.NewPCG(1, 1))
	pick := func() string { return examples[random.IntN(len(examples))] }
	for range variations {
		text := pick()
		for range 1 + random.IntN(3) {
			text = vary(random, text, pick())
		}
		add(text)
	}
}

// vary cuts text short, changes a byte of it, or replaces a piece of it with nothing or with a piece of other.
func vary(random *rand.Rand, text, other string) string {
	piece := func(s string) (start, end int) {
		start = random.IntN(len(s) + 1)
		return start, min(start+random.IntN(24), len(s))
	}
	start, end := piece(text)
	switch random.IntN(6) {
	case 0:
		return text[:start]
	case 1, 2:
		return text[:start] + string([]byte{byte(random.Uint32())}) + text[min(start+1, len(text)):]
	case 3:
		return text[:start] + text[end:]
	}
	from, to := piece(other)
	return text[:start] + other[from:to] + text[end:]
}

// Files returns the contents of the files that match a pattern. There must be some.
func Files(f *testing.F, pattern string) (contents []string) {
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		f.Fatalf("no file matches %s", pattern)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		contents = append(contents, string(data))
	}
	return contents
}
