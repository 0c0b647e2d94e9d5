module GGShell
  # How the SDK calls the host.
  module Wire
    class << self
      # The module GG, which has that name only once a program has required it.
      attr_accessor :sdk #: Module

      # Calls a function of the WIT, such as :files_read_file.
      #: (Symbol function, *untyped arguments) -> untyped
      def call(function, *arguments)
        parameters, result = Abi::FUNCTIONS.fetch(function)
        frame = Abi::Frame.new
        parameters.store(frame, 0, arguments, nil)
        GGHost.release # what a failure left
        bytes = GGHost.__send__(function, frame.bytes)
        value = result&.load(bytes, 0)
        GGHost.release
        value
      end

      # Turns the argument for an optional field into the WIT's +edit+.
      #: (String | :unchanged | nil value) -> [Symbol, String?]
      def edit(value) = { nil => [:clear], unchanged: [:keep] }.fetch(value) { [:set, value] }

      # Makes text fit to be shown, whatever bytes it holds.
      #: (untyped text) -> untyped
      def legible(text)
        return text unless text.is_a?(String)
        return String.new(text, encoding: Encoding::UTF_8).scrub if [Encoding::BINARY, Encoding::US_ASCII].include?(text.encoding)

        text.encode(Encoding::UTF_8, invalid: :replace, undef: :replace).scrub
      end

      # Returns the key of the documentation for a method, a module or a class. Any other value is its own.
      #: (untyped subject) -> untyped
      def key(subject)
        case subject
        when Method then "#{subject.receiver.name}.#{subject.name}"
        when Module then subject.name
        when Symbol then subject.to_s
        else subject
        end
      end
    end
  end
end
