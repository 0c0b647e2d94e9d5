module GGShell
  # A call of a tool or a command that has begun.
  class Pending
    #: (?tool: Array[String]?, ?command: Array[untyped]?) { (Hash[Symbol, untyped]) -> untyped } -> void
    def initialize(tool: nil, command: nil, &read)
      @id = Wire.call(:overlap_begin, tool, command)
      @read = read
    end

    # Waits for the call to end, and returns its result or raises its error.
    #: () -> untyped
    def value
      @ended ||= Wire.call(:overlap_wait, @id, nil)
      raise Wire.sdk::ApiError.new(**@ended[:failure]) if @ended[:failure]

      @read.call(@ended)
    end

    #: () -> String
    def inspect = "#<a call that has begun; its result is .value>"
  end
end
