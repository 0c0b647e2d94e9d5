# The error that a failed call raises.
module GG
  Wire = GGShell::Wire
  private_constant :Wire

  # Why a call failed.
  #
  # invalid_argument:: An argument was blank, malformed or out of range.
  # not_found:: What the call named does not exist.
  # conflict:: The call clashes with the current state, as a duplicate or an ambiguous match does.
  # refused:: The call is barred, as one on a path outside the workspace is.
  # unavailable:: This agent was not granted the operation.
  # limit_exceeded:: A cap or a timeout was reached.
  # io_error:: The operating system or a child process failed.
  # other:: gg itself failed.
  #
  # @rbs! type error_code = :invalid_argument | :not_found | :conflict | :refused | :unavailable | :limit_exceeded | :io_error | :other

  # The error that every method of gg's raises when it fails.
  #
  # Branch on +code+, not on the text.
  #
  #   begin
  #     GG::Files.read_file("notes.md")
  #   rescue GG::ApiError => e
  #     raise unless e.code == :not_found
  #   end
  #
  # code:: Why the call failed.
  # operation:: The operation that failed, such as +read_file+.
  class ApiError < StandardError
    attr_reader :code #: error_code
    attr_reader :operation #: String

    #: (code: error_code, operation: String, message: String) -> void
    def initialize(code:, operation:, message:)
      super(message)
      @code = code
      @operation = operation
    end

    #: (**untyped) -> String
    def detailed_message(**) = "#{operation} failed with #{code}: #{super}"
  end
end
