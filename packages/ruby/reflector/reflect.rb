# Prints the SDK's catalogue, or its signatures in RBS: reflect.rb catalogue|rbs PATH/TO/gg.rb

require "json"
require_relative "sdk_module"

# The catalogue's entries for one module.
class Entries
  #: (SdkModule sdk, Array[SdkModule] all) -> void
  def initialize(sdk, all)
    @sdk = sdk
    @known = all.flat_map { |each| each.types.map { |type| [type.name, "#{each.path}::#{type.name}"] } }.to_h
    @bindings = all.flat_map { |each| each.functions.map { |function| [function.comment.operation, "#{each.path}.#{function.node.name}"] } }.to_h
  end

  #: () -> Hash[Symbol, untyped]
  def about = { id: @sdk.id, path: @sdk.path, **@sdk.comment.prose, import: 'require "gg"' }

  #: () -> Array[Hash[Symbol, untyped]]
  def functions = bound(@sdk.functions + @sdk.types.flat_map(&:functions)).map { |each| function(each) }

  #: () -> Array[Hash[Symbol, untyped]]
  def types
    @sdk.types.map do |type|
      names = type.fields.keys | type.comment.items.keys | (type.superclass ? [] : type.declaration.scan(/:(\w+)/).flatten)
      {
        fqn: @known.fetch(type.name), module: @sdk.id, name: type.name, declaration: type.declaration, **type.comment.prose,
        members: names.map { |name| { name:, type: type.fields[name], description: type.comment.items[name].to_s }.compact },
        methods: bound(type.functions).map { |each| fqn(each) },
        types: named(type.superclass ? type.fields.values : [type.declaration.partition("=").last])
      }
    end
  end

  private

  #: (Array[SdkModule::Function] functions) -> Array[SdkModule::Function]
  def bound(functions) = functions.select { |each| each.comment.operation }

  #: (SdkModule::Function function) -> String
  def fqn(function) = "#{[@sdk.path, *function.receiver].join("::")}.#{function.node.name}"

  #: (Array[untyped] types) -> Array[String]
  def named(types) = types.join(" ").scan(/\w+/).filter_map { |word| @known[word] }.uniq

  #: (SdkModule::Function function) -> Hash[Symbol, untyped]
  def function(function)
    comment = function.comment
    type = RBS::Parser.parse_method_type(comment.type).type
    parameters = parameters(function, type)
    notes = { "Returns" => "Returns: ", "Raises" => "Raises GG::ApiError: " }.filter_map { |label, start| comment.items[label]&.then { start + _1 } }
    {
      operation: comment.operation, module: @sdk.id, kind: function.receiver ? "method" : "function", receiver: @known[function.receiver],
      name: function.node.name, fqn: fqn(function), **comment.prose(notes),
      signatures: [{ text: "#{function.node.name}#{comment.type}", parameters: }],
      returns: named([type.return_type]), types: named(parameters.map { |each| each[:type] }),
      throws: comment.items.key?("Raises") ? ["GG::ApiError"] : [], aliasOf: (@bindings[comment.operation] if function.receiver)
    }.compact
  end

  # A parameter that the RBS type lacks has no type, and one that the method lacks no description, which the build refuses.
  #: (SdkModule::Function function, RBS::Types::Function type) -> Array[Hash[Symbol, untyped]]
  def parameters(function, type)
    typed = (type.required_positionals + type.optional_positionals).to_h { |each| [each.name, each] }.merge(type.required_keywords, type.optional_keywords)
    written = (function.node.parameters&.compact_child_nodes || []).to_h { |node| [node.name, node] }
    (written.keys | typed.keys).map do |name|
      node = written[name]
      default = node.value.slice if node.respond_to?(:value)
      {
        name:, type: typed[name]&.type.to_s, optional: !default.nil?, passed: node&.type.to_s.include?("keyword") ? "name" : "position",
        default:, description: node ? function.comment.items[name.to_s].to_s : ""
      }.compact
    end
  end
end

form, entry = ARGV
folder = File.dirname(entry)
modules = Dir["#{folder}/gg/*.rb"].map { |file| SdkModule.new(file) }
if form == "rbs"
  puts modules.map(&:to_rbs)
else
  entries = modules.map { |each| Entries.new(each, modules) }
  libraries = File.readlines("#{folder}/libraries.txt").grep_v(/\A#/).slice_before(/\A\[/).map do |heading, *names|
    { heading: heading[/\[(.*)\]/, 1], names: names.flat_map(&:split) }
  end
  puts JSON.generate(
    schema: 1, language: "ruby", generatedFrom: "Prism #{Prism::VERSION}, RDoc #{RDoc::VERSION} and RBS #{RBS::VERSION}, over packages/ruby/sdk",
    modules: entries.map(&:about), libraries:, functions: entries.flat_map(&:functions), types: entries.flat_map(&:types)
  )
end
