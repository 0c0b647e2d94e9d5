require "csv"
require "gg"
require "json"
require "matrix"
require "minitest"
require "open3"
require "prime"
require "rexml/document"
require "timeout"
require "yaml"

def fails?(kind)
  yield
  false
rescue kind
  true
end

RUBY_VERSION.start_with?("3.4.") => true
$PROGRAM_NAME == __FILE__ => true
[JSON.parse("[1]"), YAML.safe_load("a: 1"), CSV.parse("a,b")] => [[1], Hash, [%w[a b]]]
[REXML::Document.new("<a/>").root.name, Matrix[[2]].determinant, Prime.first(2), Minitest::VERSION] => ["a", 2, [2, 3], String]
GG::Files.list_dir.map(&:kind).all?(Symbol) => true
GG::Files.tree(depth: 1) => String
%w[bigdecimal socket nokogiri].all? { |name| fails?(LoadError) { require name } } => true
fails?(NotImplementedError) { Thread.new { 1 } } => true
fails?(NotImplementedError) { Timeout.timeout(1) { 1 } } => true
refused = fails?(GG::ApiError) { GG::Shell.run("true") }
[-> { `true` }, -> { system("true") }, -> { Open3.capture3("true") }].all? { |way| fails?(GG::ApiError, &way) == refused } => true
