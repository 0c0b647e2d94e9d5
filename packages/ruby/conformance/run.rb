# run.rb GG SOURCE [FILE...]: runs part of Ruby's own test suite in the guest and in this Ruby, and prints where they differ.
#
# GG is the gg binary, and SOURCE the unpacked source of Debian's ruby3.1. The default tests do not run this.

require "fileutils"
require "rbconfig"
require "tmpdir"

LANGUAGE = %w[
  alias arithmetic_sequence arity array assignment basicinstructions bignum call case class clone comparable complex const defined econv
  encoding enum enumerator eval exception fiber float fnmatch hash ifunless integer iterator keyword lambda lazy_enumerator literal marshal
  math metaclass method module numeric object pack pattern_matching proc range rational refinement regexp sprintf string struct super
  symbol time transcode variable whileuntil yield
].map { |name| "ruby/test_#{name}.rb" }
LIBRARIES = %w[
  base64/test_*.rb csv/**/test_*.rb date/test_*.rb digest/test_*.rb erb/test_erb.rb fileutils/test_fileutils.rb json/*_test.rb
  logger/test_*.rb optparse/test_*.rb ostruct/test_*.rb pathname/test_*.rb stringio/test_*.rb strscan/test_*.rb uri/test_*.rb
  test_{delegate,find,forwardable,pp,securerandom,set,shellwords,tempfile,time,tmpdir,tsort}.rb
].freeze
SUITE = File.join(__dir__, "suite.rb")

# Returns each test's verdict. If one ends the program, the rest run again without it.
#: (String workspace, Array[String] command) -> Hash[String, String]
def verdicts(workspace, command)
  path = File.join(workspace, "verdicts.txt")
  File.write(path, "")
  loop do
    size = File.size(path)
    break if system(*command, SUITE, chdir: workspace, in: File::NULL, %i[out err] => File::NULL) || File.size(path) == size
  end
  File.readlines(path, chomp: true).to_h { |line| line.split("\t", 2) }
end

gg, source, *chosen = ARGV
counts = Hash.new(0)
Dir.mktmpdir do |workspace|
  FileUtils.cp_r(%w[test tool].map { |folder| File.join(source, folder) }, workspace)
  Dir.glob(chosen.empty? ? LANGUAGE + LIBRARIES : chosen, base: File.join(workspace, "test")).each do |file|
    File.write(File.join(workspace, "plan.txt"), "test/#{file}")
    native = verdicts(workspace, [RbConfig.ruby])
    guest = verdicts(workspace, [File.expand_path(gg), "exec", "--timeout=60s", "--memory=1GiB"])
    native.each do |test, verdict|
      theirs, ours = [verdict, guest.fetch(test, "did not run")].map { |each| each[/\A(passed|skipped)\z/] || "failed" }
      counts["#{theirs} natively, #{ours} in gg"] += 1
      puts "#{file} #{test}: #{guest.fetch(test, "did not run")}" if theirs == "passed" && ours != "passed"
    end
  end
end
counts.sort.each { |kind, count| puts "#{count} #{kind}" }
