module GGShell
  # Runs one program as <tt>ruby program.rb</tt> would.
  module Program
    AT_EXIT = [] # rubocop:disable Style/MutableConstant
    CODE_MODULE = Abi::Record.new("", "code-module", [[:name, 0, Abi::TEXT], [:source, 8, Abi::TEXT]])
    ARGUMENTS = Abi::Record.new("", "run", [[:source, 0, Abi::TEXT], [:modules, 8, Abi::List.new(CODE_MODULE, 16)]])

    class << self
      # The last steps before the snapshot.
      #: () -> void
      def settle
        $PROGRAM_NAME = PROGRAM
        [STDOUT, STDERR].each { |stream| stream.sync = true }
        # Until an object is old, each collection marks it again, and so copies its page.
        4.times { GC.start }
      end

      #: () -> void
      def main
        given = ARGUMENTS.load(GGHost.arguments, 0)
        given[:modules].each { |code| Modules.sources[code[:name]] = code[:source] }
        Random.srand
        enter_workspace
        failure = attempt { compile(given[:source]).eval }
        failure = finish(failure)
        flush_files
        Report.uncaught(failure) if failure
      end

      private

      #: () -> void
      def enter_workspace
        Dir.chdir(ENV.fetch("PWD", WORKSPACE))
      rescue SystemCallError
        # This agent has no plain access to the workspace.
      ensure
        Processes.start = [ENV.to_h, Dir.pwd]
      end

      #: (String source) -> RubyVM::InstructionSequence
      def compile(source)
        if (ending = /^__END__\r?$\n?/.match(source))
          require "stringio"
          Object.const_set(:DATA, StringIO.new(ending.post_match))
        end
        RubyVM::InstructionSequence.compile(Report::SOURCES[PROGRAM] = source, PROGRAM, File.join(Dir.pwd, PROGRAM))
      end

      #: () { () -> void } -> Exception?
      def attempt
        yield
        nil
      rescue Exception => e # rubocop:disable Lint/RescueException
        e
      end

      # Runs the blocks of +at_exit+, which see the failure in <tt>$!</tt> and may put another in its place.
      #: (Exception? failure) -> Exception?
      def finish(failure)
        while (last = AT_EXIT.pop)
          later = attempt { failure ? while_raising(failure, &last) : last.call }
          failure = later unless later.nil? || (later.is_a?(SystemExit) && failure && !failure.is_a?(SystemExit))
        end
        failure
      end

      #: (Exception failure) { () -> void } -> void
      def while_raising(failure)
        raise failure
      rescue Exception # rubocop:disable Lint/RescueException
        yield
      end

      # A file that was left open is still written.
      #: () -> void
      def flush_files
        ObjectSpace.each_object(IO) { |file| attempt { file.flush } } if GGHost.writing?
        [STDOUT, STDERR].each { |stream| attempt { stream.flush } }
      end
    end
  end
end
