# The methods of Ruby's that must know of gg: to find its libraries and code modules, and to report a stop at its line.
module Kernel
  alias gg_require require
  alias gg_sleep sleep
  private :gg_require, :gg_sleep
  %i[require sleep at_exit exit!].each do |name|
    remove_method name
    singleton_class.remove_method name
  end
  module_function :gg_require, :gg_sleep

  module_function

  #: (String feature) -> bool
  def require(feature)
    loaded = GGShell::Modules.require(feature, caller_locations(1, 1)&.first&.path)
    loaded.nil? ? GGShell::Library.require(feature) { Kernel.gg_require(feature) } : loaded
  end

  #: (?Numeric? seconds) -> Integer
  def sleep(seconds = nil)
    left = GGShell::Wire.call(:feedback_time_left) / 1e9
    return Kernel.gg_sleep(seconds) unless seconds.nil? || (seconds.is_a?(Numeric) && seconds > left)

    # The report comes first, since a busy machine may not wake the program before the host stops it.
    GGShell::Report.here(:timeout)
    Kernel.gg_sleep(left)
    GGShell::Wire.call(:feedback_exit, 1)
  end

  #: () { () -> void } -> Proc
  def at_exit(&last) = GGShell::Program::AT_EXIT.push(last || raise(ArgumentError, "called without a block")).last

  #: (?Integer | bool status) -> bot
  def exit!(status = false) # rubocop:disable Style/OptionalBooleanParameter
    GGShell::Report.exited(SystemExit.new(status).status, caller)
    GGShell::Wire.call(:feedback_exit, SystemExit.new(status).status)
  end
end

# Ruby's own words name neither threads nor a way round.
class << Thread
  %i[new start fork].each do |name|
    remove_method name
    define_method(name) do |*|
      raise NotImplementedError, "a program has one thread. To overlap tools or commands, call each with _async after its name, then take its .value"
    end
  end
end

# Where the C library has no realpath, Ruby's own gives back bytes for a path that is not ASCII.
class << File
  %i[realpath realdirpath].each do |name|
    original = File.method(name)
    remove_method name
    define_method(name) { |*paths| original.call(*paths).force_encoding(File.path(paths.first).encoding == Encoding::BINARY ? "BINARY" : "UTF-8") }
  end
end
