require "lib/everything"
require "lib/filesystem"

puts Lib::Everything.echo(message: "hi").text
puts Lib::Everything.get_structured_content(location: :Chicago).conditions
puts Lib::Filesystem.read_text_file(path: "note.txt").content
