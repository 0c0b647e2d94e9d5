module GG
  # Show yourself files and computed text.
  #
  # A view has a label, holds more than printed output can, and is shown even if its program then fails.
  module Views
    # Shows you a text file or an image, and returns what was read.
    #
    # Of more than 65,536 bytes you see the start and the end, so open a large file a part at a time. An image is not
    # shown if it is over 8 MiB or you cannot see images; the call still succeeds, with +shown+ false.
    #
    #   GG::Views.open_file("lib/main.rb", offset: 100, limit: 60)
    #
    # path:: The file to show, relative to the workspace's root.
    # offset:: The first line to show, counting from 1. The default is 1.
    # limit:: The most lines to show. The default is the rest of the file, or this agent's line cap if it has one.
    # max_line_chars:: Shows only this many characters of each line, from 1 to 65,536, and marks each cut. The returned
    #                  text is not cut.
    # Raises:: <tt>:not_found</tt> if there is no such file; <tt>:limit_exceeded</tt> past 64 MiB; and
    #          <tt>:invalid_argument</tt> if the offset is past the end or a number is out of range.
    #
    # :operation: views.open_file
    #: (path path, ?offset: Integer?, ?limit: Integer?, ?max_line_chars: Integer?) -> Files::file_read
    def self.open_file(path, offset: nil, limit: nil, max_line_chars: nil)
      Wire.call(:views_open_file, path, offset, limit, max_line_chars)
    end

    # Shows you some text under a label.
    #
    #   GG::Views.open_text("entries", GG::Files.list_dir.map(&:name).join("\n"))
    #
    # label:: The view's name, of 1 to 200 bytes.
    # body:: The text, which may be empty. Of more than 65,536 bytes you see the start and the end. A stray byte is
    #        shown as U+FFFD.
    # Raises:: <tt>:invalid_argument</tt> if the label is empty, and <tt>:limit_exceeded</tt> if the label is too long
    #          or this turn's bodies pass 8 MiB in all.
    #
    # :operation: views.open_text
    #: (String label, String body) -> void
    def self.open_text(label, body) = Wire.call(:views_open_text, label, Wire.legible(body))

    # Shows you the documentation of a function, a type or a module.
    #
    # It stays in your context, so opening it again adds nothing. A name that several entries share opens each of them.
    #
    #   GG::Views.open_docs_view("GG::Files.edit_file")
    #
    # name:: The key that a search gave, the end of one, such as +edit_file+, or the Method itself.
    # Raises:: <tt>:not_found</tt>, with the nearest names, if nothing that you can use has this name.
    #
    # :operation: views.open_docs_view
    #: ((String | Method) name) -> void
    def self.open_docs_view(name) = Wire.call(:views_open_docs_view, Wire.key(name))

    # Closes a view that you no longer need, to free room in your context.
    #
    # selector:: A file's path, which closes every open part of it, or the label of a text or search view.
    # Returns:: How many views were closed, which is 0 if none matched.
    # Raises:: <tt>:invalid_argument</tt> if the selector is empty.
    #
    # :operation: views.close
    #: (path selector) -> Integer
    def self.close(selector) = Wire.call(:views_close, selector)
  end
end
