package files_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/workspace/files"
)

// populate gives a workspace count files of 1 KB, perFolder to a folder. They are hard links, which are quick to make.
func populate(b *testing.B, count, perFolder int) *files.Files {
	dir := b.TempDir()
	var original string
	for i := range count {
		path := filepath.Join(dir, fmt.Sprintf("d%d/f%d.txt", i/perFolder, i))
		if i%perFolder == 0 {
			require.NoError(b, os.Mkdir(filepath.Dir(path), 0o777))
		}
		if i%1000 == 0 {
			original = path
			require.NoError(b, os.WriteFile(path, []byte(strings.Repeat("a line of some twenty-five\n", 37)), 0o666))
		} else {
			require.NoError(b, os.Link(original, path))
		}
	}
	return opened(b, dir)
}

func opened(b *testing.B, dir string) *files.Files {
	f, err := files.Open(dir, files.Options{})
	require.NoError(b, err)
	b.Cleanup(func() { require.NoError(b, f.Close()) })
	return f
}

// BenchmarkWalks reports the time for each file, which stays level if a walk is linear.
func BenchmarkWalks(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		for _, perFolder := range []int{1000, count} {
			b.Run(fmt.Sprintf("files=%d/folders=%d", count, count/perFolder), func(b *testing.B) {
				f := populate(b, count, perFolder)
				b.Run("search", func(b *testing.B) {
					defer reportCPU(b, cpuTime(b), count, "cpu-ns/file")
					for b.Loop() {
						matches, err := f.Search(b.Context(), "no such text", nil, nil)
						require.NoError(b, err)
						require.Empty(b, matches)
					}
				})
				// At this depth no line limit ends the walk early: it counts the entries of every folder.
				b.Run("tree", func(b *testing.B) {
					defer reportCPU(b, cpuTime(b), count, "cpu-ns/file")
					for b.Loop() {
						tree, err := f.Tree(b.Context(), nil, new(uint32(1)))
						require.NoError(b, err)
						require.Equal(b, count/perFolder, strings.Count(tree, fmt.Sprintf("(%d entries", perFolder)))
					}
				})
			})
		}
	}
}

// BenchmarkWindow reads 100 lines from the middle of a file.
func BenchmarkWindow(b *testing.B) {
	const linesPerMB = 20_000
	megabyte := strings.Repeat(strings.Repeat("x", 49)+"\n", linesPerMB)
	for _, size := range []int{100, 1000} {
		b.Run(fmt.Sprintf("MB=%d", size), func(b *testing.B) {
			dir := b.TempDir()
			file, err := os.Create(filepath.Join(dir, "large"))
			require.NoError(b, err)
			for range size {
				_, err := file.WriteString(megabyte)
				require.NoError(b, err)
			}
			require.NoError(b, file.Close())
			f := opened(b, dir)
			b.ReportAllocs()
			defer reportCPU(b, cpuTime(b), size, "cpu-ns/MB")
			for b.Loop() {
				read, err := f.ReadFile(b.Context(), "large", new(uint32(size*linesPerMB/2)), new(uint32(100)), nil)
				require.NoError(b, err)
				require.Len(b, read.Text.Contents, 5000)
			}
		})
	}
}

// reportCPU reports the processor time since start, which other work on the machine disturbs less than it does the clock's.
func reportCPU(b *testing.B, start int64, size int, unit string) {
	b.ReportMetric(float64(cpuTime(b)-start)/float64(b.N*size), unit)
}

func cpuTime(b *testing.B) int64 {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}
