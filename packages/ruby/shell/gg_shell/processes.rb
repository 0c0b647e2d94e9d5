module GGShell
  # Ruby's ways to run a command, each through gg's shell. A command gets all of its input at the start, and is waited for.
  module Processes
    NOT_FOUND = 127
    # With none of these, Ruby runs a command without a shell, and so finds out itself that there is no such program.
    SHELL_SYNTAX = /[*?{}\[\]<>()~&|\\$;'`"\n#]/
    STREAMS = { in: 0, out: 1, err: 2 }.freeze

    # What <tt>$?</tt> holds. A command that a signal ended has no +exitstatus+.
    Status = Data.define(:exitstatus) do
      #: () -> bool?
      def success? = exitstatus&.zero?

      #: () -> bool
      def exited? = !exitstatus.nil?

      #: () -> bool
      def signaled? = exitstatus.nil?

      #: () -> Integer
      def to_i = exitstatus ? exitstatus << 8 : 9

      #: (untyped other) -> bool
      def ==(other) = other.is_a?(Integer) ? to_i == other : super

      #: () -> String
      def to_s = exitstatus ? "exit #{exitstatus}" : "killed by a signal"

      #: () -> String
      def inspect = "#<Process::Status: #{self}>"
    end

    class << self
      # The environment and the folder that the program began with.
      attr_accessor :start #: [Hash[String, String], String]

      # Takes what Process.spawn does, and returns the two outputs and the Status.
      #: (Array[untyped] given, Hash[untyped, untyped] options, ?String? input) -> [String, String, Status]
      def run(given, options, input = nil)
        environment, *words = given.first.is_a?(Hash) ? given : [{}, *given]
        raise ArgumentError, "wrong number of arguments (given 0, expected 1+)" if words.empty?

        shell = words.one? && words.first.is_a?(String)
        command = shell ? words.first : words.map { |word| quote([word].flatten.first) }.join(" ")
        result = Wire.call(:shell_shell, [*prelude(environment, options), command].join("\n"), nil, input)
        $gg_status = Status.new(result.exit_code)
        raise Errno::ENOENT, command[/\S+/].delete("'") if missing?(result, shell && command.match?(SHELL_SYNTAX))

        # gg's own notes follow the two outputs.
        note = result.truncated ? "" : result.output.delete_prefix(result.stdout).delete_prefix(result.stderr)
        $stderr.write(note) unless note.strip.empty?
        [result.stdout, result.stderr, $gg_status]
      end

      # Runs a command whose complaints go to the program's own standard error, and returns its output.
      #: (Array[untyped] words, ?Hash[untyped, untyped] options, ?String? input) -> String
      def output(words, options = {}, input = nil)
        out, err, = run(words, options, input)
        STDERR.write(err)
        out
      end

      private

      #: (untyped result, bool in_shell) -> bool
      def missing?(result, in_shell) = !in_shell && result.exit_code == NOT_FOUND && result.stderr.match?(/not found|No such file/)

      #: (untyped word) -> String
      def quote(word) = "'#{Abi::TEXT.from(word, "a command's argument").gsub("'") { "'\\''" }}'"

      # The lines that give a command the program's folder and environment, and its redirections.
      #: (Hash[String, String?] environment, Hash[untyped, untyped] options) -> Array[String]
      def prelude(environment, options)
        now = ENV.to_h
        changed = (start.first.keys | now.keys).reject { |name| now[name] == start.first[name] }.to_h { |name| [name, now[name]] }
        variables = changed.merge(environment).map { |name, value| value ? "export #{quote("#{name}=#{value}")}" : "unset #{quote(name)}" }
        # Files are opened from the program's folder, and a stream is joined to another only once that has been redirected.
        redirections = options.except(:chdir, :exception, :binmode, :close_others).sort_by { |_, to| to.is_a?(Array) && to.first == :child ? 1 : 0 }
        own, asked = [(Dir.pwd if Dir.pwd != start.last), options[:chdir]].map { |folder| "cd #{quote(folder)} || exit" if folder }
        [*own, *variables, *redirections.flat_map { |streams, to| redirect(streams, to) }, *asked]
      end

      #: (untyped streams, untyped to) -> Array[String]
      def redirect(streams, to)
        first, *others = [streams].flatten.map do |stream|
          number(stream) or raise ArgumentError, "#{stream.inspect} is not supported, because a command runs through gg's shell"
        end
        target, mode = to.is_a?(Array) && to.first == :child ? [to.last] : [to].flatten
        arrow = first.zero? ? "<" : ">"
        appends = first.positive? && (mode == "a" || target.is_a?(File))
        way = number(target) ? "#{arrow}&#{number(target)}" : "#{arrow}#{">" if appends}#{quote(target)}"
        ["exec #{first}#{way}", *others.map { |other| "exec #{other}>&#{first}" }]
      end

      #: (untyped stream) -> Integer?
      def number(stream)
        found = stream.is_a?(IO) ? stream.fileno : STREAMS.fetch(stream, stream)
        found if STREAMS.value?(found)
      end
    end
  end
end

alias $? $gg_status

# The methods that start a command.
module Kernel
  remove_method :`, :system
  singleton_class.remove_method :`, :system

  module_function

  #: (String command) -> String
  def `(command) = GGShell::Processes.output([command])

  #: (*untyped words, **untyped options) -> bool?
  def system(*words, **options)
    STDOUT.write(GGShell::Processes.output(words, options))
    raise "Command failed with #{$?}: #{words.grep(String).first}" if options[:exception] && !$?.success?

    $?.success? || false
  rescue Errno::ENOENT
    raise if options[:exception]
  end
end

# Reading what a command prints.
class << IO
  remove_method :popen

  #: (*untyped arguments, **untyped options) ?{ (StringIO) -> untyped } -> untyped
  def popen(*arguments, **options)
    environment = arguments.first.is_a?(Hash) ? arguments.shift : {}
    command, mode = arguments
    raise ArgumentError, "a command gets all of its input at the start: use Open3.capture2 with stdin_data:" if mode&.match?(/\A[wa]|\+/)

    words = command.is_a?(Array) ? command.dup : [command]
    environment = environment.merge(words.shift) if words.first.is_a?(Hash)
    options = options.merge(words.pop) if words.last.is_a?(Hash)
    words[0] = [words.first, words.first] if command.is_a?(Array)
    require "stringio"
    output = StringIO.new(GGShell::Processes.output([environment, *words], options))
    block_given? ? yield(output) : output
  end
end

# The last command's status.
module Process
  singleton_class.remove_method :last_status

  #: () -> GGShell::Processes::Status?
  def self.last_status = $gg_status
end
