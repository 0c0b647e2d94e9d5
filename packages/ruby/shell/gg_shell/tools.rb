module GGShell
  # Gives the functions of a module that gg printed their bodies, which check arguments against a server's schemas and type its results.
  #
  # A type is "string", "integer", "number", "boolean" or "json", or else a kind and what it holds, such as ["list", "string"].
  class Tools
    # A value that is not of its declared type.
    Mismatch = Class.new(StandardError)
    SCALARS = {
      "string" => ["a String", ->(value) { value.is_a?(String) || value.is_a?(Symbol) || value.respond_to?(:to_path) }],
      "integer" => ["an Integer", ->(value) { value.is_a?(Integer) }],
      "number" => ["a number", ->(value) { value.is_a?(Numeric) && value.real? }],
      "boolean" => ["true or false", ->(value) { [true, false].include?(value) }]
    }.freeze

    # The bodies are defined here, so that the module has no frame in any backtrace.
    #: (Module scope, String table) -> void
    def self.bind(scope, table)
      require "json"
      new(scope, JSON.parse(table, max_nesting: false, symbolize_names: true)).define
    end

    #: (Module scope, Hash[Symbol, untyped] table) -> void
    def initialize(scope, table)
      @scope = scope
      @server, @functions, @records = table.values_at(:server, :functions, :records)
    end

    #: () -> void
    def define
      tools = self
      @functions.each do |name, function|
        @scope.remove_method(name)
        @scope.define_method(name) { |given = {}| tools.read(function, Wire.call(:tools_call, *tools.request(name, function, given))) }
        @scope.define_method(function[:overlapping]) do |given = {}|
          Pending.new(tool: tools.request(name, function, given)) { |ended| tools.read(function, ended[:reply]) }
        end
      end
    end

    #: (Symbol name, Hash[Symbol, untyped] function, untyped given) -> [String, String, String]
    def request(name, function, given)
      raise Mismatch, "takes keyword arguments, not #{given.class}" unless given.is_a?(Hash)

      sent = function[:open] ? lower(given, "json", "the arguments") : lower_fields(given, function, nil)
      [@server, function[:wire], JSON.generate(sent, max_nesting: false)]
    rescue Mismatch => e
      raise ArgumentError, "#{name}: #{e.message}", cause: nil
    end

    #: (Hash[Symbol, untyped] function, String text) -> untyped
    def read(function, text)
      reply = JSON.parse(text, max_nesting: false)
      return lift(reply["structured"], function[:result]) if function[:result]

      @scope.const_get(:ToolResult).new(*reply.values_at("text", "content", "structured"))
    end

    private

    # Returns a value as plain JSON data. +place+ is the way to it from the argument.
    #: (untyped value, untyped type, String place) -> untyped
    def lower(value, type, place)
      raise Mismatch, "#{place} must be #{spell(type)}, not #{value.nil? ? "nil" : value.class}" unless resembles?(value, type)

      case type
      in "string" then Abi::TEXT.from(value.is_a?(Symbol) ? value.name : value, place)
      in "number" unless value.is_a?(Integer) then value.finite? ? value.to_f : raise(Mismatch, "#{place} must be finite, and is #{value}")
      in "json" then value.nil? ? nil : lower(value, json_type(value), place)
      in ["nullable", inner] then value.nil? ? nil : lower(value, inner, place)
      in ["list", item] then value.each_with_index.map { |each, index| lower(each, item, "#{place}[#{index}]") }
      in ["map", item] then value.to_h.to_h { |key, each| [key.to_s, lower(each, item, "#{place}[#{key.inspect}]")] }
      in ["enum", words] then words.include?(value.to_s) ? value.to_s : raise(Mismatch, "#{place} must be #{spell(type)}, and is #{value.inspect}")
      in ["record", name] then lower_fields(value, @records.fetch(name.to_sym), place)
      in ["union", options] then lower_union(value, options, place)
      else value
      end
    end

    #: (untyped value, Array[untyped] options, String place) -> untyped
    def lower_union(value, options, place)
      problems = options.select { |option| resembles?(value, option) }.map do |option|
        return lower(value, option, place)
      rescue Mismatch => e
        e.message
      end
      raise Mismatch, problems.join("; or ")
    end

    # A field may go by its name in Ruby or in JSON. A +nil+ leaves an optional one out, unless a Hash gives it for one that may be null.
    #: (Hash[untyped, untyped] | Data value, Hash[Symbol, untyped] shape, String? place) -> Hash[String, untyped]
    def lower_fields(value, shape, place)
      given = value.to_h.transform_keys(&:to_s)
      given.merge!(given.delete(shape[:extra]).to_h.transform_keys(&:to_s)) if shape[:extra] && value.is_a?(Data)
      wires = shape[:fields].map { |field| field[1] } - shape[:fields].map(&:first)
      sent = shape[:fields].each_with_object({}) do |(name, wire, type, required), fields|
        key = given.key?(name) || !wires.include?(wire) ? name : wire
        raise Mismatch, place ? "#{place} needs the key :#{name}" : "missing keyword: :#{name}" if required && !given.key?(key)

        null = given.key?(key) && value.is_a?(Hash) && resembles?(nil, type)
        item = given.delete(key)
        fields[wire] = lower(item, type, [*place, name].join(".")) if required || null || !item.nil?
      end
      sent.merge(lower_rest(given, shape, place))
    end

    #: (Hash[String, untyped] rest, Hash[Symbol, untyped] shape, String? place) -> Hash[String, untyped]
    def lower_rest(rest, shape, place)
      return lower(rest, shape[:rest], place || "the arguments") if shape[:rest]
      return rest if rest.empty?

      known = shape[:fields].map { |name, *| ":#{name}" }.join(", ")
      raise Mismatch, "#{place ? "#{place} cannot have the key" : "unknown keyword:"} :#{rest.keys.first}; it takes #{known.empty? ? "none" : known}"
    end

    #: (untyped value) -> untyped
    def json_type(value) = [*SCALARS.keys, %w[map json], %w[list json]].find { |type| resembles?(value, type) }

    # Says whether a value is of the right kind, whatever it holds.
    #: (untyped value, untyped type) -> boolish
    def resembles?(value, type)
      case type
      in "json" then value.nil? || json_type(value)
      in String then SCALARS.fetch(type).last.call(value)
      in ["nullable", inner] then value.nil? || resembles?(value, inner)
      in ["union", options] then options.any? { |option| resembles?(value, option) }
      in ["enum", _] then value.is_a?(String) || value.is_a?(Symbol)
      in ["list", _] then value.is_a?(Enumerable) && !value.is_a?(Hash)
      else value.is_a?(Hash) || value.is_a?(Data) || value.is_a?(Struct)
      end
    end

    #: (untyped type) -> String
    def spell(type)
      case type
      in "json" then "a JSON value"
      in String then SCALARS.fetch(type).first
      in ["nullable", inner] then "#{spell(inner)} or nil"
      in ["union", options] then options.map { |option| spell(option) }.uniq.join(" or ")
      in ["enum", words] then "one of #{words.map { |word| word.to_sym.inspect }.join(", ")}"
      in ["list", _] then "an Array"
      else "a Hash"
      end
    end

    # A value that is not what its schema says stays as JSON gave it.
    #: (untyped value, untyped type) -> untyped
    def lift(value, type)
      case [value, type]
      in [_, ["nullable", inner]] then lift(value, inner)
      in [_, ["union", options]] then lift(value, options.find { |option| fits?(value, option) })
      in [Array, ["list", item]] then value.map { |each| lift(each, item) }
      in [Hash, ["map", item]] then value.transform_values { |each| lift(each, item) }
      in [String, ["enum", _]] then value.to_sym
      in [Hash, ["record", name]] then lift_record(value, name)
      else value
      end
    end

    #: (Hash[String, untyped] value, String name) -> Data
    def lift_record(value, name)
      shape = @records.fetch(name.to_sym)
      values = shape[:fields].map { |_, wire, type| lift(value[wire], type) }
      values << lift(value.except(*shape[:fields].map { |field| field[1] }), shape[:rest]) if shape[:rest]
      @scope.const_get(name, false).new(*values)
    end

    # Says whether JSON data is one option of a union, and would lose nothing by being read as that.
    #: (untyped value, untyped type) -> boolish
    def fits?(value, type)
      case [value, type]
      in [String, ["enum", words]] then words.include?(value)
      in [Array, ["list", item]] then value.all? { |each| fits?(each, item) }
      in [Hash, ["record", name]]
        shape = @records.fetch(name.to_sym)
        (shape[:rest] || (value.keys - shape[:fields].map { |field| field[1] }).empty?) &&
          shape[:fields].all? { |_, wire, inner, required| value.key?(wire) ? fits?(value[wire], inner) : !required }
      else resembles?(value, type)
      end
    end
  end
end
