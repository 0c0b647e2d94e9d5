module GGShell
  # Reads what a code module exports, with Ruby's own parser. None of the module runs.
  class Exports
    MAKERS = /\A(Data\.define|Struct\.new|Class\.new|Module\.new)\b/
    MAX_VALUE = 80

    # What the host side of the arm runs, as a program, to prepare the one module that it passes.
    #: () -> void
    def self.show
      require "json"
      key, source = Modules.sources.first
      $VERBOSE = nil
      RubyVM::InstructionSequence.compile(source, "#{key}.rb")
      print JSON.generate(Exports: new(source).to_a)
    rescue SyntaxError => e
      line = e.message[/\A[^:]+:(\d+):/, 1]
      print JSON.generate(Rejection: { Message: "#{e.message.scrub.chomp} (SyntaxError)", Location: line && { File: "#{key}.rb", Line: line.to_i } })
    end

    #: (String source) -> void
    def initialize(source)
      source = source.delete_prefix("\uFEFF").gsub("\r\n", "\n")
      @lines = source.lines
      @exports = {}
      @public = true
      body = RubyVM::AbstractSyntaxTree.parse(source).children.last
      (body&.type == :BLOCK ? body.children : [body]).compact.each { |node| read(node) }
    end

    #: () -> Array[Hash[Symbol, untyped]]
    def to_a = @exports.values

    private

    #: (RubyVM::AbstractSyntaxTree::Node node) -> void
    def read(node)
      first, second = node.children
      case node.type
      when :DEFN then function(node, first) if @public
      when :DEFS then function(node, second) if first.type == :SELF
      when :CDECL then constant(node, first, node.children.last) if first.is_a?(Symbol)
      when :CLASS, :MODULE then add(node, first.children.last, :type, outline(node))
      when :VCALL then @public = first != :private if %i[private public module_function].include?(first)
      when :FCALL then visibility(first, second&.type == :LIST ? second.children.compact : [])
      end
    end

    #: (Symbol word, Array[RubyVM::AbstractSyntaxTree::Node] arguments) -> void
    def visibility(word, arguments)
      case word
      when :public, :module_function
        arguments.each { |node| function(node, node.children.first) if node.type == :DEFN }
      when :private, :private_constant, :private_class_method
        arguments.each { |node| @exports.delete(node.children.first) if node.type == :SYM }
      end
    end

    #: (RubyVM::AbstractSyntaxTree::Node node, Symbol name) -> void
    def function(node, name)
      takes, returns = signature(node)&.match(/\A(.*)->(.*)\z/m)&.captures
      add(node, name, :function, header(node, name)).merge!(ParameterTypes: types(takes), ReturnTypes: types(returns))
    end

    #: (RubyVM::AbstractSyntaxTree::Node node, Symbol name, RubyVM::AbstractSyntaxTree::Node value) -> void
    def constant(node, name, value)
      written = slice(value.type == :ITER ? value.children.first : value)
      return add(node, name, :type, "#{name} = #{written}") if written.match?(MAKERS)

      add(node, name, :value, written.size > MAX_VALUE || written.match?(/\n|\A<</) ? name.to_s : "#{name} = #{written}")
    end

    #: (RubyVM::AbstractSyntaxTree::Node node, Symbol name, Symbol kind, String declaration) -> Hash[Symbol, untyped]
    def add(node, name, kind, declaration)
      prose = comment(node).grep_v(/\A#:/).map { |line| line.sub(/\A# ?/, "") }.join("\n").strip
      @exports[name] = { Name: name, Kind: kind, Declaration: declaration.scrub, Comment: prose.scrub }
    end

    # A class's first line, and those of its own methods and attributes.
    #: (RubyVM::AbstractSyntaxTree::Node node) -> String
    def outline(node)
      body = node.children.last.children.last
      members = (body&.type == :BLOCK ? body.children : [body]).compact
      shown = members.take_while { |each| each.type != :VCALL || each.children.first != :private }.filter_map do |member|
        case member.type
        when :DEFN then header(member, member.children.first)
        when :DEFS then header(member, "self.#{member.children[1]}")
        when :FCALL then slice(member) if member.children.first.start_with?("attr_")
        end
      end
      [slice(node)[/\A[^;\n#]*/].strip, *shown.map { |line| "  #{line}" }, "end"].join("\n")
    end

    #: (RubyVM::AbstractSyntaxTree::Node node, Symbol | String name) -> String
    def header(node, name)
      parameters = slice(node.children.last.children[1]).strip
      # Then only the type says what it takes, as for a tool.
      return "#{name}#{signature(node)}" if parameters == "**" && signature(node)

      ["def #{name}#{"(#{parameters})" unless parameters.empty?}", *signature(node)].join(" #: ")
    end

    # The RBS type in a comment that starts with a colon.
    #: (RubyVM::AbstractSyntaxTree::Node node) -> String?
    def signature(node) = comment(node).grep(/\A#:/).first&.delete_prefix("#:")&.strip

    #: (String? text) -> Array[String]
    def types(text) = text.to_s.gsub(/"(?:\\.|[^"\\])*"/, "").scan(/(?<![:\w])[A-Z]\w*(?:::[A-Z]\w*)*/).uniq

    #: (RubyVM::AbstractSyntaxTree::Node node) -> Array[String]
    def comment(node)
      first = last = node.first_lineno - 1
      first -= 1 while first.positive? && @lines[first - 1].match?(/\A\s*#(?! *frozen_string_literal:)/)
      @lines[first...last].map(&:strip)
    end

    #: (RubyVM::AbstractSyntaxTree::Node node) -> String
    def slice(node)
      lines = @lines[node.first_lineno - 1..node.last_lineno - 1]
      lines[-1] = lines.last.byteslice(0, node.last_column)
      lines.join.byteslice(node.first_column..).to_s
    end
  end
end
