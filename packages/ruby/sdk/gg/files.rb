module GG
  # Read, write, list and search the files of the workspace.
  #
  # A relative path starts at the workspace's root. A path that leads outside the workspace, whether by <tt>..</tt>, by
  # being absolute or through a symbolic link, fails with <tt>:refused</tt>, and an empty one with
  # <tt>:invalid_argument</tt>. Results go to the program alone: open a view to see one.
  module Files
    # The lines that were read from a text file.
    #
    # contents:: The text of those lines, with no line numbers or footer added.
    # first_line:: The number of the first line read, counting from 1.
    # last_line:: The number of the last line read.
    # total_lines:: How many lines the whole file has.
    # byte_truncated:: Whether a view of these lines left out their middle. The text here is always whole.
    TextRead = Data.define(
      :contents, #: String
      :first_line, #: Integer
      :last_line, #: Integer
      :total_lines, #: Integer
      :byte_truncated #: bool
    )

    # A description of a PNG, JPEG, GIF or WebP file, without its pixels.
    #
    # media_type:: The format, such as <tt>image/png</tt>.
    # label:: The name that the image is shown under.
    # bytes:: The size of the file.
    # shown:: Whether the image was put in front of you, which only opening a view does.
    # not_shown_reason:: Why it was not shown.
    ImageRead = Data.define(
      :media_type, #: String
      :label, #: String
      :bytes, #: Integer
      :shown, #: bool
      :not_shown_reason #: String?
    )

    # What a file held: text or an image.
    #
    # Take the text from +contents+, after a test for +TextRead+ when it may be an image.
    #
    # @rbs! type file_read = TextRead | ImageRead

    # What a directory entry is.
    #
    # file:: A regular file.
    # directory:: A directory.
    # other:: Anything else.
    #
    # @rbs! type entry_kind = :file | :directory | :other

    # One entry of a directory.
    #
    # name:: Its name, without the directory's path.
    # kind:: What it is.
    DirEntry = Data.define(
      :name, #: String
      :kind #: entry_kind
    )

    # One line that matched a search.
    #
    # path:: The file's path in the workspace.
    # line:: The line's number, counting from 1.
    # text:: The whole line, without its line end.
    SearchMatch = Data.define(
      :path, #: String
      :line, #: Integer
      :text #: String
    )

    # What is known of a file or a directory.
    #
    # kind:: What it is.
    # size:: Its size in bytes.
    # mode:: Its permission bits, such as +0o644+.
    # modified:: When it was last changed, in seconds since 1970.
    # link_target:: Where it points, if the path is a symbolic link.
    FileStat = Data.define(
      :kind, #: entry_kind
      :size, #: Integer
      :mode, #: Integer
      :modified, #: Float
      :link_target #: String?
    )

    # Reads a text file into the program, without showing it to you.
    #
    # It returns all that was asked for, up to 64 MiB, or fails. A byte order mark is left out of the text.
    #
    #   text = GG::Files.read_file("lib/main.rb", offset: 40, limit: 20).contents
    #
    # path:: The file to read.
    # offset:: The first line to read, counting from 1. The default is 1.
    # limit:: The most lines to read. The default is the rest of the file.
    # encoding:: The encoding, such as +latin1+ or <tt>utf-16</tt>. The default is what a byte order mark declares, or
    #            else UTF-8.
    # Returns:: The text, or a description if the file is an image.
    # Raises:: <tt>:not_found</tt> if there is no such file; <tt>:invalid_argument</tt> if its bytes do not decode or
    #          the offset is past its end; and <tt>:limit_exceeded</tt> past 64 MiB.
    #
    # :operation: files.read_file
    #: (path path, ?offset: Integer?, ?limit: Integer?, ?encoding: String?) -> file_read
    def self.read_file(path, offset: nil, limit: nil, encoding: nil)
      Wire.call(:files_read_file, path, offset, limit, encoding)
    end

    # Creates a text file, or replaces all that it holds.
    #
    # Missing parent directories are made. An existing file keeps its byte order mark and the encoding that it declares,
    # and its permissions, owner and links.
    #
    # path:: The file to write.
    # contents:: Its whole text.
    # encoding:: The encoding, such as +latin1+ or <tt>utf-16</tt>. The default is what a byte order mark declares, or
    #            else UTF-8.
    # Returns:: The number of bytes written.
    # Raises:: <tt>:refused</tt> if the file is read-only; <tt>:conflict</tt> if another agent has changed it since you
    #          read it; and <tt>:invalid_argument</tt> if the encoding cannot hold the text.
    #
    # :operation: files.write_file
    #: (path path, String contents, ?encoding: String?) -> Integer
    def self.write_file(path, contents, encoding: nil) = Wire.call(:files_write_file, path, contents, encoding)

    # Replaces the one occurrence of a string in a file, or all of them.
    #
    # Every other byte stays as it was. Text written with plain newlines also matches a file with CRLF line ends, which
    # the file keeps.
    #
    #   GG::Files.edit_file("config.ini", "retries = 3", "retries = 5")
    #
    # path:: The file to change.
    # old_string:: The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
    # new_string:: The text to put in its place.
    # replace_all:: Replaces every occurrence, of which there must be at least one.
    # encoding:: The encoding, such as +latin1+ or <tt>utf-16</tt>. The default is what a byte order mark declares, or
    #            else UTF-8.
    # Raises:: <tt>:not_found</tt> if the file or the text is missing; <tt>:conflict</tt>, with the count, if the text
    #          occurs more than once and not all are to be replaced; and <tt>:refused</tt> if the file is read-only.
    #
    # :operation: files.edit_file
    #: (path path, String old_string, String new_string, ?replace_all: bool, ?encoding: String?) -> void
    def self.edit_file(path, old_string, new_string, replace_all: false, encoding: nil)
      Wire.call(:files_edit_file, path, old_string, new_string, replace_all, encoding)
    end

    # Reads the bytes of any file, exactly as they are stored.
    #
    # It returns fewer than the limit only where the file ends.
    #
    # path:: The file to read.
    # offset:: How many bytes to skip. The default is 0.
    # limit:: The most bytes to read. The default is the rest of the file.
    # Raises:: <tt>:not_found</tt> if there is no such file, and <tt>:limit_exceeded</tt> past 64 MiB.
    #
    # :operation: files.read_bytes
    #: (path path, ?offset: Integer?, ?limit: Integer?) -> String
    def self.read_bytes(path, offset: nil, limit: nil)
      Wire.call(:files_read_bytes, path, offset, limit).unpack1("m0")
    end

    # Creates a file from bytes, or replaces all that it holds.
    #
    # Missing parent directories are made. An existing file keeps its permissions, owner and links.
    #
    # path:: The file to write.
    # data:: All of its bytes.
    # Returns:: The number of bytes written.
    # Raises:: <tt>:refused</tt> if the file is read-only, and <tt>:conflict</tt> if another agent has changed it since
    #          you read it.
    #
    # :operation: files.write_bytes
    #: (path path, String data) -> Integer
    def self.write_bytes(path, data) = Wire.call(:files_write_bytes, path, [data].pack("m0"))

    # Lists the entries of one directory, sorted by name.
    #
    # path:: The directory to list. The default is the workspace's root.
    # Raises:: <tt>:not_found</tt> if there is no such directory.
    #
    # :operation: files.list_dir
    #: (?path? path) -> Array[DirEntry]
    def self.list_dir(path = nil) = Wire.call(:files_list_dir, path)

    # Draws the files under a directory as indented text.
    #
    # Each level is indented by two spaces, and a directory's name ends with <tt>/</tt>. A directory at the last level
    # says how many entries it hides. <tt>.git</tt> is left out, as is whatever <tt>.gitignore</tt>, <tt>.ignore</tt> or
    # <tt>.git/info/exclude</tt> excludes. The text stops at 1,000 lines or 16 KiB, and says so when it does.
    #
    #   GG::Views.open_text("layout", GG::Files.tree("lib", depth: 3))
    #
    # path:: The directory to draw. The default is the workspace's root.
    # depth:: How many levels to draw. The default is 2.
    # Raises:: <tt>:not_found</tt> if the path does not exist, and <tt>:invalid_argument</tt> if it is not a directory
    #          or the depth is less than 1.
    #
    # :operation: files.tree
    #: (?path? path, ?depth: Integer?) -> String
    def self.tree(path = nil, depth: nil) = Wire.call(:files_tree, path, depth)

    # Finds the lines that match a regular expression.
    #
    # It returns every match unless a limit is given, and fails past 100,000. Binary files and <tt>.git</tt> are
    # skipped, as is whatever <tt>.gitignore</tt>, <tt>.ignore</tt> or <tt>.git/info/exclude</tt> excludes.
    #
    #   GG::Files.search("TODO|FIXME", path: "lib").group_by(&:path)
    #
    # query:: The regular expression, as a String in RE2's syntax, which is tried on each line by itself.
    # path:: The directory or file to search. The default is the whole workspace.
    # limit:: The most matches to return. The default is all of them.
    # Returns:: The matches, ordered by path and then by line.
    # Raises:: <tt>:invalid_argument</tt> if the pattern is blank or malformed, and <tt>:not_found</tt> if the path does
    #          not exist.
    #
    # :operation: files.search
    #: (String query, ?path: path?, ?limit: Integer?) -> Array[SearchMatch]
    def self.search(query, path: nil, limit: nil) = Wire.call(:files_search, query, path, limit)

    # Finds the files and directories whose paths match a pattern.
    #
    # <tt>*</tt> and <tt>?</tt> match within a name, hidden ones too, and <tt>**</tt> matches any number of directories.
    # <tt>[ab]</tt> and <tt>{js,ts}</tt> give choices. No wildcard enters <tt>.git</tt> or a symbolic link.
    #
    #   sources = GG::Files.glob("**/*.rb", skip_ignored: true)
    #
    # pattern:: The pattern, such as <tt>src/**/*.json</tt>. One that ends in <tt>/</tt> matches only directories.
    # path:: The directory where the pattern starts. The default is the workspace's root.
    # skip_ignored:: Leaves out whatever <tt>.gitignore</tt>, <tt>.ignore</tt> or <tt>.git/info/exclude</tt> excludes.
    # Returns:: The paths from the workspace's root, sorted.
    # Raises:: <tt>:invalid_argument</tt> if the pattern is malformed, and <tt>:limit_exceeded</tt> past 200,000 paths.
    #
    # :operation: files.glob
    #: (String pattern, ?path: path?, ?skip_ignored: bool) -> Array[String]
    def self.glob(pattern, path: nil, skip_ignored: false) = Wire.call(:files_glob, pattern, path, skip_ignored)

    # Gives the kind, size, permissions and time of a file or directory.
    #
    # A symbolic link is followed, unless it leads nowhere in the workspace.
    #
    # path:: The file or directory to describe.
    # Raises:: <tt>:not_found</tt> if the path does not exist.
    #
    # :operation: files.stat
    #: (path path) -> FileStat
    def self.stat(path) = Wire.call(:files_stat, path)

    # Copies a file or a whole directory, with its permissions.
    #
    # Missing parent directories are made. Symbolic links inside a directory are copied as links.
    #
    # source:: The file or directory to copy.
    # destination:: The copy's own path, not the directory to put it in.
    # overwrite:: Replaces files that exist, and merges a directory into one that exists.
    # Raises:: <tt>:not_found</tt> if the source is missing, and <tt>:conflict</tt> if the destination exists and is not
    #          to be overwritten.
    #
    # :operation: files.copy
    #: (path source, path destination, ?overwrite: bool) -> void
    def self.copy(source, destination, overwrite: false) = Wire.call(:files_copy, source, destination, overwrite)

    # Moves or renames a file or a directory.
    #
    # Missing parent directories are made.
    #
    # source:: The file or directory to move.
    # destination:: Its whole new path, not the directory to put it in.
    # overwrite:: Replaces a file that is at the destination.
    # Raises:: <tt>:not_found</tt> if the source is missing, and <tt>:conflict</tt> if the destination is a directory,
    #          or exists and is not to be overwritten.
    #
    # :operation: files.move
    #: (path source, path destination, ?overwrite: bool) -> void
    def self.move(source, destination, overwrite: false) = Wire.call(:files_move, source, destination, overwrite)

    # Deletes a file or a directory.
    #
    # Of a symbolic link, only the link is deleted.
    #
    # path:: What to delete.
    # recursive:: Also deletes all that a directory holds.
    # Raises:: <tt>:not_found</tt> if the path does not exist, and <tt>:conflict</tt> if a directory is not empty and
    #          the removal is not recursive.
    #
    # :operation: files.remove
    #: (path path, ?recursive: bool) -> void
    def self.remove(path, recursive: false) = Wire.call(:files_remove, path, recursive)

    # Makes a directory, and any parents that it lacks.
    #
    # It is no error if the directory exists.
    #
    # path:: The directory to make.
    # Raises:: <tt>:conflict</tt> if a file is in the way.
    #
    # :operation: files.make_dir
    #: (path path) -> void
    def self.make_dir(path) = Wire.call(:files_make_dir, path)

    # Sets the permissions of a file or directory, as +chmod+ does.
    #
    # path:: The file or directory to change.
    # mode:: The permission bits, such as +0o755+.
    # Raises:: <tt>:not_found</tt> if the path does not exist, and <tt>:invalid_argument</tt> if the mode has other bits
    #          than the nine permissions.
    #
    # :operation: files.set_mode
    #: (path path, Integer mode) -> void
    def self.set_mode(path, mode) = Wire.call(:files_set_mode, path, mode)
  end
end
