require "rdoc"

# A doc comment, as RDoc reads it: its prose in Markdown, the items of its labelled list, and its directives.
class Comment
  attr_reader :items #: Hash[String, String]
  attr_reader :operation #: String?
  attr_reader :type #: String?
  attr_reader :declaration #: String?

  #: (Array[String] lines) -> void
  def initialize(lines)
    lines = lines.dup
    @operation, @type, @declaration = [/\A# :operation: /, /\A#: /, /\A# @rbs! /].map do |start|
      lines.delete(lines.grep(start).first)&.sub(start, "")
    end
    lists, @parts = RDoc::Markup.parse(lines.map { |line| "#{line.sub(/\A# ?/, "")}\n" }.join).parts.partition { |part| part.is_a?(RDoc::Markup::List) }
    @items = lists.flat_map(&:items).to_h { |item| [item.label.first, markdown(item.parts).join(" ")] }
  end

  #: (?Array[String] more) -> Hash[Symbol, String]
  def prose(more = [])
    brief, *detail = markdown(@parts) + more
    { brief: brief.to_s, detail: (detail.join("\n\n") if detail.any?) }.compact
  end

  private

  #: (Array[untyped] parts) -> Array[String]
  def markdown(parts)
    parts.filter_map do |part|
      case part
      when RDoc::Markup::Verbatim then "```\n#{part.text.chomp}\n```"
      when RDoc::Markup::Paragraph then part.text.split.join(" ").gsub(%r{<tt>(.*?)</tt>|\+(\w+)\+}, '`\1\2`')
      end
    end
  end
end
