module GGShell
  # Tells the host how a program failed.
  module Report
    # A stack that takes more lines than this keeps only its ends.
    MAX_LINES = 24
    ENDS = 8
    MAX_CAUSES = 4
    PLACE = /\A(?<file>.+?):(?<line>\d+)(?::|\z)/
    # The source of the program, and of each code module that it has required, by file.
    SOURCES = {} # rubocop:disable Style/MutableConstant

    class << self
      #: (Exception error) -> void
      def uncaught(error)
        return exited(error.status, error.backtrace) if error.is_a?(SystemExit)

        frames = authored(error.backtrace)
        syntax = error.message.scrub.lines.first if error.is_a?(SyntaxError) && SOURCES.key?(error.path)
        kind, advice = classify(error)
        text = [describe(error, frames), *causes(error), advice].compact.join("\n")
        deliver(kind, text, [*syntax, *frames], (error.code if kind == :api_failure))
      end

      # The first line is for the host side of the arm, since the interface's own exit has no place for a line.
      #: (Integer status, Array[String]? backtrace) -> void
      def exited(status, backtrace)
        frames = authored(backtrace)
        deliver(:other, ["SystemExit: #{status}", *stack(frames)].join("\n"), frames) unless status.zero?
      end

      # Reports a limit at the current line. The caller then halts.
      #: (:timeout | :out_of_memory kind) -> void
      def here(kind)
        frames = authored(caller)
        deliver(kind, stack(frames).join("\n"), frames)
      end

      # Ends the program where it stands. Nothing is raised, so nothing can be rescued.
      #: (:timeout | :out_of_memory kind) -> bot
      def stop(kind)
        here(kind)
        Wire.call(:feedback_exit, 1)
      end

      private

      #: (Array[String]? backtrace) -> Array[String]
      def authored(backtrace)
        starts = [*SOURCES.keys.map { |file| "#{file}:" }, "#{WORKSPACE}/"]
        frames = (backtrace || []).map(&:scrub).select { |frame| frame.start_with?(*starts) && PLACE.match?(frame) }.grep_v(/'Kernel.eval'\z/)
        frames.map { |frame| frame.sub("<compiled>", "<main>") }
      end

      #: (Array[String] frames) -> Array[String]
      def stack(frames)
        lines = frames.chunk(&:itself).map { |frame, run| run.one? ? "\tfrom #{frame}" : "\tfrom #{frame} (#{run.size} times)" }
        return lines if lines.size <= MAX_LINES

        [*lines.first(ENDS), "\t ... #{lines.size - (2 * ENDS)} levels...", *lines.last(ENDS)]
      end

      # Words an error as Ruby does, with only its author's frames, and quotes the innermost.
      #: (Exception error, Array[String] frames) -> String
      def describe(error, frames)
        words = Wire.legible(error.detailed_message(highlight: false))
        return words if frames.empty?

        place = PLACE.match(frames.first)
        quoted = place && SOURCES[place[:file]]&.lines&.[](place[:line].to_i - 1)&.strip
        ["#{frames.first}: #{words.chomp}", *("\n    #{quoted[0, 200]}\n" if quoted), *stack(frames.drop(1))].join("\n")
      rescue StandardError
        "#{frames.first}: #{error.class}"
      end

      #: (Exception error) -> Array[String]
      def causes(error)
        chain = Enumerator.produce(error.cause, &:cause).take_while(&:itself).first(MAX_CAUSES)
        chain.map { |cause| "Caused by #{describe(cause, authored(cause.backtrace))}" }
      end

      # Returns an error's kind, and what gg can add to its words.
      #: (Exception error) -> [Symbol, String?]
      def classify(error)
        case error
        when Wire.sdk::ApiError then [:api_failure]
        when NoMemoryError then [:out_of_memory]
        when NoMethodError then [members(error) || missing_function?(error) ? :unknown_name : :other, members(error)]
        when NameError then [:unknown_name, members(error) || Library.advice(error.name) || Modules.advice(error.name)]
        when LoadError then Modules.hint(error.path)&.then { |hint| [:unknown_name, hint] } || [:other, Library.hint(error.path)]
        else [:other]
        end
      end

      #: (NameError error) -> untyped
      def receiver(error)
        error.receiver
      rescue ArgumentError
        nil
      end

      #: (NoMethodError error) -> bool
      def missing_function?(error) = error.private_call? && TOPLEVEL_BINDING.receiver.equal?(receiver(error))

      # Lists what there is, after a name was missed in the SDK or in a code module.
      #: (NameError error) -> String?
      def members(error)
        scope = receiver(error)
        return unless Module === scope && !(Class === scope) && scope.name&.match?(/\A(GG|Lib)(::|\z)/) # rubocop:disable Style/CaseEquality

        "#{scope.name} has: #{(scope.singleton_methods.sort + scope.constants.sort).join(", ")}"
      end

      #: (Symbol kind, String text, Array[String] frames, ?Symbol? code) -> void
      def deliver(kind, text, frames, code = nil)
        place = frames.lazy.filter_map { |frame| PLACE.match(frame) }.find { |match| SOURCES.key?(match[:file]) }
        Wire.call(:feedback_report_error, [kind, code, Wire.legible(text), place && [place[:file], place[:line].to_i, 0], nil])
      end
    end
  end
end
