# Runs one file of Ruby's own tests, in the guest or natively. plan.txt names it, and verdicts.txt gains a line as each test begins and ends.

$LOAD_PATH.unshift(File.expand_path("tool/lib"))
# The suite's own runner needs processes and signals. Its assertions are kept.
$LOADED_FEATURES << File.expand_path("tool/lib/test/unit.rb")

module Test
  #: (Array[String]? frames) -> Array[String]
  def self.filter_backtrace(frames) = frames.to_a

  # As much of the runner as the tests refer to.
  module Unit
    AssertionFailedError = Class.new(Exception) # rubocop:disable Lint/InheritException
    PendedError = Class.new(AssertionFailedError)
  end
end

%w[test/unit/assertions envutil core_assertions].each { |helper| require helper }

# The tests of FileUtils all ask for these first, and WASI has none.
Process.define_singleton_method(:groups) { [] } unless Process.respond_to?(:groups)

# No test may start another Ruby, which would not be the guest.
def EnvUtil.invoke_ruby(*, **) = raise(Test::Unit::PendedError, "starts another Ruby")

# The base of every test.
class Test::Unit::TestCase # rubocop:disable Style/ClassAndModuleChildren
  include Test::Unit::Assertions
  include Test::Unit::CoreAssertions

  attr_accessor :__name__ #: Symbol
  alias method_name __name__

  #: () -> void
  def setup; end

  #: () -> void
  def teardown; end

  #: (*untyped, **untyped) -> bot
  def assert_separately(*, **) = EnvUtil.invoke_ruby

  #: () -> Array[Class]
  def self.descendants = subclasses.flat_map { |each| [each, *each.descendants] }
end

verdicts = File.open("verdicts.txt", "a+").tap { |file| file.sync = true }
begun = File.readlines("verdicts.txt", chomp: true).map { |line| line[/\A[^\t]*/] }
require File.expand_path(File.read("plan.txt"))
Test::Unit::TestCase.descendants.select(&:name).sort_by(&:name).each do |kind|
  kind.public_instance_methods.grep(/\Atest/).sort.each do |name|
    id = "#{kind}##{name.inspect.delete_prefix(":")}"
    next if begun.include?(id)

    verdicts.puts "#{id}\tended the program"
    test = kind.new.tap { |each| each.__name__ = name }
    begin
      test.setup
      test.__send__(name)
    ensure
      test.teardown
    end
    verdicts.puts "#{id}\tpassed"
  rescue Test::Unit::PendedError
    verdicts.puts "#{id}\tskipped"
  rescue Exception => e # rubocop:disable Lint/RescueException
    verdicts.puts "#{id}\t#{e.class}: #{e.message.b.gsub(/[^ -~]+/n, " ")[0, 200]}"
  end
end
