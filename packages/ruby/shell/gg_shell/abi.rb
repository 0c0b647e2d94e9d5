module GGShell
  # The canonical ABI's types. The generated functions.rb describes each function of the WIT with them.
  #
  # A type's +store+ adds a value to a Frame, and its +load+ reads one from bytes.
  module Abi
    # The bytes of some arguments, and the strings that those point to.
    class Frame
      # More than a string can hold inside its object, so that the bytes are aligned.
      ROOM = 1024

      attr_reader :bytes #: String

      #: (?Array[String] held) -> void
      def initialize(held = [])
        @bytes = String.new(capacity: ROOM)
        @held = held
      end

      #: () -> Frame
      def another = Frame.new(@held)

      #: (Integer at, String format, *untyped values) -> void
      def put(at, format, *values)
        @bytes << 0 while @bytes.bytesize < at
        values.pack(format, buffer: @bytes)
      end

      #: (Integer at, String string, Integer length) -> void
      def point(at, string, length)
        @held << string
        put(at, "L<L<", GGHost.address(string), length)
      end
    end

    #: (Symbol | String name, String wanted, untyped value) -> bot
    def self.mismatch(name, wanted, value)
      raise TypeError, "#{name} must be #{wanted}, not #{value.nil? ? "nil" : value.class}"
    end

    # A number. Without a range it is a Float.
    Number = Data.define(:format, :range) do
      #: (Frame frame, Integer at, untyped value, Symbol | String name) -> void
      def store(frame, at, value, name)
        Abi.mismatch(name, range ? "an Integer" : "a number", value) unless value.is_a?(range ? Integer : Numeric)
        raise RangeError, "#{name} must be from #{range.min} to #{range.max}, and is #{value}" if range&.cover?(value) == false

        frame.put(at, format, value)
      end

      #: (String bytes, Integer at) -> Numeric
      def load(bytes, at) = bytes.unpack1(format, offset: at)
    end

    F64 = Number.new("E", nil)
    { 8 => "c", 16 => "s<", 32 => "l<", 64 => "q<" }.each do |bits, format|
      const_set("S#{bits}", Number.new(format, -(2**(bits - 1))..(2**(bits - 1)) - 1))
      const_set("U#{bits}", Number.new(format.upcase, 0..(2**bits) - 1))
    end

    # true or false.
    module BOOL
      #: (Frame frame, Integer at, untyped value, Symbol | String name) -> void
      def self.store(frame, at, value, _name) = frame.put(at, "C", value ? 1 : 0)

      #: (String bytes, Integer at) -> bool
      def self.load(bytes, at) = bytes.getbyte(at) == 1
    end

    # Text, which crosses as UTF-8. A Pathname will do for it.
    module TEXT
      #: (untyped value, Symbol | String name) -> String
      def self.from(value, name)
        text = String.try_convert(value) || (value.respond_to?(:to_path) ? value.to_path : Abi.mismatch(name, "a String", value))
        unless text.encoding == Encoding::UTF_8
          unlabelled = [Encoding::BINARY, Encoding::US_ASCII].include?(text.encoding)
          text = unlabelled ? String.new(text, encoding: Encoding::UTF_8) : text.encode(Encoding::UTF_8)
        end
        text.valid_encoding? ? text : raise(ArgumentError, "#{name} is not valid UTF-8")
      end

      #: (Frame frame, Integer at, untyped value, Symbol | String name) -> void
      def self.store(frame, at, value, name)
        text = from(value, name)
        frame.point(at, text, text.bytesize)
      end

      #: (String bytes, Integer at) -> String
      def self.load(bytes, at) = GGHost.text(bytes, at)
    end

    # A list of bytes, as a binary String.
    module BYTES
      #: (Frame frame, Integer at, untyped value, Symbol | String name) -> void
      def self.store(frame, at, value, name)
        Abi.mismatch(name, "a String", value) unless value.is_a?(String)
        frame.point(at, value, value.bytesize)
      end

      #: (String bytes, Integer at) -> String
      def self.load(bytes, at) = GGHost.items(bytes, at, 1)
    end

    List = Data.define(:item, :size) do
      #: (Frame frame, Integer at, untyped value, Symbol | String name) -> void
      def store(frame, at, value, name)
        Abi.mismatch(name, "an Array", value) unless value.is_a?(Enumerable)
        items = value.to_a
        inner = frame.another
        items.each_with_index { |each, index| item.store(inner, index * size, each, "#{name}[#{index}]") }
        inner.put(items.size * size, "")
        frame.point(at, inner.bytes, items.size)
      end

      #: (String bytes, Integer at) -> Array[untyped]
      def load(bytes, at)
        items = GGHost.items(bytes, at, size)
        Array.new(items.bytesize / size) { |index| item.load(items, index * size) }
      end
    end

    # It is stored from its values in order, and loaded as the SDK's class of its name, or else as a Hash.
    class Record
      #: (String interface, String name, Array[[Symbol, Integer, untyped]] fields) -> void
      def initialize(interface, name, fields)
        @path = [interface, name].map { |words| words.split("-").map(&:capitalize).join }
        @fields = fields
      end

      #: (Frame frame, Integer at, Array[untyped] values, Symbol | String? name) -> void
      def store(frame, at, values, _name)
        @fields.each_with_index { |(name, offset, type), index| type.store(frame, at + offset, values[index], name) }
      end

      #: (String bytes, Integer at) -> (Data | Hash[Symbol, untyped])
      def load(bytes, at)
        values = {}
        @fields.each { |name, offset, type| values[name] = type.load(bytes, at + offset) }
        @made = made_as if @made.nil?
        @made ? @made.new(**values) : values
      end

      private

      #: () -> (Class | false)
      def made_as
        found = @path.reduce(Wire.sdk) { |scope, name| scope.const_get(name, false) if scope&.constants(false)&.include?(name.to_sym) }
        found.is_a?(Class) && found < Data ? found : false
      end
    end

    Option = Data.define(:offset, :some) do
      #: (Frame frame, Integer at, untyped value, Symbol | String name) -> void
      def store(frame, at, value, name)
        frame.put(at, "C", value.nil? ? 0 : 1)
        some.store(frame, at + offset, value, name) unless value.nil?
      end

      #: (String bytes, Integer at) -> untyped
      def load(bytes, at) = (some.load(bytes, at + offset) if bytes.getbyte(at) == 1)
    end

    # It is stored from its case's name and payload, and loaded as the payload, or else as the name.
    class Variant
      #: (Integer offset, Hash[Symbol, untyped] cases) -> void
      def initialize(offset, cases)
        @offset = offset
        @names = cases.keys
        @types = cases.values
      end

      #: (Frame frame, Integer at, [Symbol, untyped] value, Symbol | String name) -> void
      def store(frame, at, (choice, payload), name)
        index = @names.index(choice.respond_to?(:to_sym) ? choice.to_sym : choice)
        raise ArgumentError, "#{name} must be one of #{@names.map(&:inspect).join(", ")}, not #{choice.inspect}" unless index

        frame.put(at, "C", index)
        @types[index]&.store(frame, at + @offset, payload, name)
      end

      #: (String bytes, Integer at) -> untyped
      def load(bytes, at)
        index = bytes.getbyte(at)
        @types[index] ? @types[index].load(bytes, at + @offset) : @names[index]
      end
    end

    # A Symbol.
    class Enum < Variant
      #: (Frame frame, Integer at, untyped value, Symbol | String name) -> void
      def store(frame, at, value, name) = super(frame, at, [value], name)
    end

    # Its value, or else an ApiError is raised.
    class Result < Variant
      #: (String bytes, Integer at) -> untyped
      def load(bytes, at)
        raise Wire.sdk::ApiError.new(**super) if bytes.getbyte(at) == 1

        super if @types.first
      end
    end
  end
end
