require "prism"
require "rbs"
require_relative "comment"

# One file of the SDK, as Prism reads it.
class SdkModule
  # A method. One of a type's has that as its +receiver+.
  Function = Data.define(:node, :comment, :receiver)
  # +fields+ gives each one's type by its name.
  Type = Data.define(:name, :comment, :declaration, :fields, :functions, :superclass)

  attr_reader :id, :path #: String
  attr_reader :comment #: Comment
  attr_reader :functions #: Array[Function]
  attr_reader :types #: Array[Type]

  #: (String file) -> void
  def initialize(file)
    parsed = Prism.parse_file(file)
    @id = File.basename(file, ".rb")
    @trailing, whole = parsed.comments.partition(&:trailing?)
    @blocks = whole.chunk_while { |above, below| below.location.start_line == above.location.start_line + 1 }.to_a
    root = parsed.value.statements.body.first
    scope = root.body.body.grep(Prism::ModuleNode).first || root
    @path = scope.equal?(root) ? "GG" : "GG::#{scope.name}"
    @comment = comment_of(scope)
    @functions = functions_in(scope.body, nil)
    @types = aliases + scope.body.body.filter_map { |node| type_of(node) }
  end

  # Returns the module's signatures in RBS.
  #: () -> String
  def to_rbs
    methods = ->(list, owner) { list.map { |each| "def #{owner}#{each.node.name}: #{each.comment.type}" } }
    declared = types.map do |type|
      next type.declaration unless type.superclass

      ["class #{type.name} < #{type.superclass}", *type.fields.map { |name, its| "attr_reader #{name}: #{its}" }, *methods.call(type.functions, ""), "end"]
    end
    scopes = path.split("::")
    [*scopes.map { |name| "module #{name}" }, declared, methods.call(functions, "self."), ["end"] * scopes.size].join("\n")
  end

  private

  #: (Prism::Node node) -> Comment
  def comment_of(node) = Comment.new(@blocks.find { |block| block.last.location.start_line == node.location.start_line - 1 }.to_a.map(&:slice))

  #: (Prism::StatementsNode? body, String? receiver) -> Array[Function]
  def functions_in(body, receiver) = (body&.body || []).grep(Prism::DefNode).map { |node| Function.new(node, comment_of(node), receiver) }

  #: () -> Array[Type]
  def aliases
    @blocks.map { |block| Comment.new(block.map(&:slice)) }.select(&:declaration).map do |comment|
      Type.new(comment.declaration[/\Atype (\w+)/, 1], comment, comment.declaration, {}, [], nil)
    end
  end

  #: (Prism::Node node) -> Type?
  def type_of(node)
    case node
    in Prism::ConstantWriteNode[value: Prism::CallNode[name: :define] => call]
      declaration = node.slice[/\A.*?^ *\)/m].gsub(/^ {4}/, "")
      Type.new(node.name.to_s, comment_of(node), declaration, fields(call.arguments.arguments), functions_in(call.block&.body, node.name.to_s), "Data")
    in Prism::ClassNode
      readers = fields(node.body.body.grep(Prism::CallNode).flat_map { |reader| reader.arguments.arguments })
      lines = ["class #{node.name} < #{node.superclass.slice}", *readers.map { |name, type| "  attr_reader #{name}: #{type}" }, "end"]
      Type.new(node.name.to_s, comment_of(node), lines.join("\n"), readers, functions_in(node.body, node.name.to_s), node.superclass.slice)
    else nil
    end
  end

  #: (Array[Prism::SymbolNode] symbols) -> Hash[String, String]
  def fields(symbols)
    symbols.to_h do |symbol|
      [symbol.unescaped, @trailing.find { |note| note.location.start_line == symbol.location.start_line }&.slice.to_s.delete_prefix("#: ")]
    end
  end
end
