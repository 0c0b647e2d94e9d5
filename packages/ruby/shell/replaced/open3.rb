# Open3 through gg's shell, which gives a command all of its input at the start.
module Open3
  # Stands for the thread that waits for a command.
  Waiter = Data.define(:value) do
    #: () -> Waiter
    def join(*) = self

    #: () -> bool
    def alive? = false
  end
  private_constant :Waiter

  # What is made only once something is asked of it.
  class Deferred < BasicObject
    #: () { () -> untyped } -> void
    def initialize(&make) = @make = make

    #: (Symbol name, *untyped, **untyped) -> untyped
    def method_missing(name, ...) = (@made ||= @make.call).public_send(name, ...)

    #: (*untyped) -> bool
    def respond_to_missing?(*) = true
  end
  private_constant :Deferred

  module_function

  #: (*untyped words, ?stdin_data: untyped, **untyped options) -> [String, String, GGShell::Processes::Status]
  def capture3(*words, stdin_data: nil, **options)
    GGShell::Processes.run(words, options, stdin_data.respond_to?(:read) ? stdin_data.read : stdin_data&.to_s)
  end

  #: (*untyped words, **untyped options) -> [String, GGShell::Processes::Status]
  def capture2(*words, **options)
    out, err, status = Open3.capture3(*words, **options)
    STDERR.write(err)
    [out, status]
  end

  #: (*untyped words, **untyped options) -> [String, GGShell::Processes::Status]
  def capture2e(*words, **options) = Open3.capture2(*words, **options, err: %i[child out])

  #: (*untyped words, **untyped options) ?{ (*untyped) -> untyped } -> untyped
  def popen3(*words, **options, &) = Open3.talk(2, ->(text) { Open3.capture3(*words, **options, stdin_data: text) }, &)

  #: (*untyped words, **untyped options) ?{ (*untyped) -> untyped } -> untyped
  def popen2(*words, **options, &) = Open3.talk(1, ->(text) { Open3.capture2(*words, **options, stdin_data: text) }, &)

  #: (*untyped words, **untyped options) ?{ (*untyped) -> untyped } -> untyped
  def popen2e(*words, **options, &) = Open3.talk(1, ->(text) { Open3.capture2e(*words, **options, stdin_data: text) }, &)

  # Runs the command on first need, after which writing to it is an error.
  #: (Integer outputs, ^(String) -> Array[untyped] capture) ?{ (*untyped) -> untyped } -> untyped
  def self.talk(outputs, capture)
    require "stringio"
    input = StringIO.new
    ended = nil
    run = -> { ended ||= capture.call(input.tap(&:close).string) }
    streams = Array.new(outputs) { |index| Deferred.new { StringIO.new(run.call[index]) } }
    ends = [input, *streams, Deferred.new { Waiter.new(run.call.last) }]
    block_given? ? yield(*ends).tap { run.call } : ends
  end
end
