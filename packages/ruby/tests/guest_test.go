// Package tests runs the Ruby arm against the real host. The programs in testdata make their own assertions, with patterns.
package tests

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
)

func open(t *testing.T, options gg.Options) (run func(source string) *gg.Result, box *gg.Sandbox) {
	if options.Language = "ruby"; options.Workspace == "" {
		options.Workspace = t.TempDir()
	}
	box, err := gg.NewSandbox(options)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, box.Close()) })
	return func(source string) *gg.Result {
		result, err := box.Run(t.Context(), source)
		require.NoError(t, err)
		return result
	}, box
}

func logs(t *testing.T, result *gg.Result) []string {
	t.Helper()
	require.True(t, result.OK, result.Error)
	return result.Logs
}

func TestPrograms(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.rb")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			run, _ := open(t, gg.Options{Allow: []string{"shell"}, Memory: 96 << 20})
			assert.Contains(t, logs(t, run(string(source))), "done")
		})
	}
}

func TestNothingLastsButFiles(t *testing.T) {
	run, _ := open(t, gg.Options{})
	const chance = "require 'securerandom'\np rand(2**60), Random.new.rand(2**60), SecureRandom.hex, (1..20).to_a.shuffle"
	first, second := logs(t, run(chance)), logs(t, run(chance))
	for i := range first {
		assert.NotEqual(t, first[i], second[i])
	}
	logs(t, run("require 'json'\nKEPT = $kept = 1\nFile.open('left', 'w').write('open')"))
	assert.Equal(t, []string{`[nil, nil, nil, "open"]`}, logs(t, run("p [defined?(JSON), defined?(KEPT), $kept, File.read('left')]")))
}

func TestAProgramEndsAsUnderRuby(t *testing.T) {
	run, _ := open(t, gg.Options{})
	assert.Equal(t, []string{"1", "2", "3"}, logs(t, run("at_exit { p 3 }\nat_exit { p 2 }\np 1\nexit\np 0")))
	assert.Equal(t, []string{"é"}, logs(t, run("\uFEFFputs DATA.read.chomp\r\nreturn\r\nraise\r\n__END__\r\né\r\n")))

	failed := run("at_exit { p $!.message }\nraise 'first'")
	assert.Equal(t, []string{`"first"`}, failed.Logs)
	assert.Equal(t, 2, failed.Location.Line)

	tested := run("require 'minitest/autorun'\nclass T < Minitest::Test\n  def test_sum = assert_equal(3, 1 + 1)\nend")
	assert.Equal(t, 1, tested.ExitStatus, tested.Error)
	assert.Contains(t, tested.Logs, "1 runs, 1 assertions, 1 failures, 0 errors, 0 skips")
}

func TestAFailureInTheWorkspaceShowsBothFiles(t *testing.T) {
	workspace := t.TempDir()
	require.NoError(t, os.WriteFile(workspace+"/café.rb", []byte("\ndef brew = raise('empty')\n"), 0o600))
	run, _ := open(t, gg.Options{Workspace: workspace})
	result := run("require_relative 'café'\n\nbrew")
	assert.Regexp(t, `(?s)^/workspace/café.rb:2:in 'Object#brew': empty.*from program.rb:3`, result.Error)
	assert.Equal(t, 3, result.Location.Line)
}

func TestCodeModules(t *testing.T) {
	run, box := open(t, gg.Options{})
	logs(t, run(`require "gg"
GG::Memories.write_memory("csv-tools", "Tables", "Code.", code: <<~'RUBY')
  require "csv"
  WIDTH = 3
  # One row.
  Row = Struct.new(:cells)
  # Splits a text.
  #: (String text) -> Array[Row]
  def parse(text, limit: WIDTH) = CSV.parse(text).first(limit).map { Row.new(tidy(_1)) }
  private def tidy(cells) = cells.map(&:strip)
RUBY`))
	assert.Equal(t, []string{`[["a", "b"]]`, "3", "false"}, logs(t, run(`require "lib/csv_tools"
p Lib::CsvTools.parse("a, b").map(&:cells), Lib::CsvTools::WIDTH, Lib::CsvTools.respond_to?(:tidy)`)))
	assert.Contains(t, run(`require "lib/csv_tools"; Lib::CsvTools.split`).Error, "Lib::CsvTools has: parse, Row, WIDTH")
	assert.Contains(t, run(`require "lib/tables"`).Error, `"lib/csv_tools"`)

	entries, err := box.ShowDocs(t.Context(), "Lib::CsvTools.parse")
	require.NoError(t, err)
	assert.Contains(t, entries[0].Text, "def parse(text, limit: WIDTH) #: (String text) -> Array[Row]")
	assert.Equal(t, "Lib::CsvTools::Row", entries[1].Key)
}
