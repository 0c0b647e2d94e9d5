module GG
  # Keep notes, and code to require, that outlast a compaction of your context.
  #
  # gg holds memories itself: they are not files of the workspace. A memory's +code+ is the source of a Ruby module.
  # Once it is loaded, later programs reach the one named <tt>csv-tools</tt> with <tt>require "lib/csv_tools"</tt>, and
  # its top-level methods as <tt>Lib::CsvTools.name</tt>.
  module Memories
    # How much your memories hold, beside their limits.
    #
    # count:: How many memories there are.
    # max_count:: How many there may be, or +nil+ for any number.
    # total_chars:: The characters in all their bodies.
    # max_total_chars:: The limit on +total_chars+, or +nil+ if it has none.
    # index_chars:: The characters in the index of names and descriptions, or +nil+ if you have no index.
    # max_index_chars:: The limit on +index_chars+, or +nil+ if it has none.
    MemoryUsage = Data.define(
      :count, #: Integer
      :max_count, #: Integer?
      :total_chars, #: Integer
      :max_total_chars, #: Integer?
      :index_chars, #: Integer?
      :max_index_chars #: Integer?
    )

    # One memory that a search found.
    #
    # name:: Its name.
    # description:: Its description, which may be empty.
    # matched:: Those of the keywords that occur in it.
    # occurrences:: How many times they occur, all told.
    # excerpt:: Up to 240 characters of its body, around the first match.
    MemoryHit = Data.define(
      :name, #: String
      :description, #: String
      :matched, #: Array[String]
      :occurrences, #: Integer
      :excerpt #: String
    ) do
      # Returns this memory's whole body, and loads its code if it has any.
      #
      # Raises:: <tt>:not_found</tt> if the memory was deleted after the search.
      #
      # :operation: memories.read_memory
      #: () -> String
      def read = Memories.read_memory(name)
    end

    # Adds a memory to your scratchpad, where its body stays in your context.
    #
    #   GG::Memories.write_memory("tests", "How to run the tests", "Run make check in the root.")
    #   GG::Memories.write_memory("units", "Conversions", "Lib::Units.km(miles)", code: "def km(miles) = miles * 1.609")
    #
    # name:: A name that no memory has yet, made of letters, digits, <tt>-</tt>, +_+ and <tt>.</tt>.
    # description:: What it is about, in at most 256 characters.
    # body:: The note itself.
    # code:: Ruby source of at most 32,768 characters, which takes no room in your context. From the next program on,
    #        <tt>require "lib/my_name"</tt> makes its top-level methods those of <tt>Lib::MyName</tt>.
    # on_use:: A whole program of at most 32,768 characters, which runs after yours each time that you write this
    #          memory. It can require +code+.
    # Raises:: <tt>:conflict</tt> if the name is taken; <tt>:limit_exceeded</tt> if a text is too long or the scratchpad
    #          is full; and <tt>:invalid_argument</tt> if the name is malformed, the description or the body is blank,
    #          or +code+ has a syntax error.
    #
    # :operation: memories.write_memory
    #: (String name, String description, String body, ?code: String?, ?on_use: String?) -> MemoryUsage
    def self.write_memory(name, description, body, code: nil, on_use: nil)
      Wire.call(:memories_write_memory, name, description, body, code, on_use)
    end

    # Replaces the whole of a memory on your scratchpad.
    #
    # Nothing of the old memory is kept, so pass +code+ and +on_use+ again if you still want them.
    #
    # name:: The memory to replace.
    # description:: What it is about, in at most 256 characters.
    # body:: The whole new note.
    # code:: Ruby source of at most 32,768 characters, which later programs reach as <tt>Lib::MyName</tt> after
    #        <tt>require "lib/my_name"</tt>.
    # on_use:: A whole program of at most 32,768 characters, which runs after yours each time that you write this
    #          memory. It can require +code+.
    # Raises:: <tt>:not_found</tt> if there is no such memory; <tt>:limit_exceeded</tt> if a text is too long; and
    #          <tt>:invalid_argument</tt> if the description or the body is blank, or +code+ has a syntax error.
    #
    # :operation: memories.update_memory
    #: (String name, String description, String body, ?code: String?, ?on_use: String?) -> MemoryUsage
    def self.update_memory(name, description, body, code: nil, on_use: nil)
      Wire.call(:memories_update_memory, name, description, body, code, on_use)
    end

    # Stores a new memory, whose body stays out of your context.
    #
    # Its code is not checked or loaded until you read the memory.
    #
    #   GG::Memories.create_memory("tests", "How to run the tests", "Run make check in the root.")
    #
    # name:: A name that no memory has yet, made of letters, digits, <tt>-</tt>, +_+ and <tt>.</tt>.
    # description:: What it is about, in at most 256 characters. It may be empty only if you find memories by search.
    # body:: The note itself.
    # code:: Ruby source of at most 32,768 characters. Once you have read the memory, <tt>require "lib/my_name"</tt> in
    #        a later program makes its top-level methods those of <tt>Lib::MyName</tt>.
    # on_use:: A whole program of at most 32,768 characters, which runs after yours each time that you read this memory.
    #          It can require +code+.
    # Raises:: <tt>:conflict</tt> if the name is taken; <tt>:limit_exceeded</tt> if a text is too long or there is no
    #          room for another memory; and <tt>:invalid_argument</tt> if the name is malformed or a text that is needed
    #          is blank.
    #
    # :operation: memories.create_memory
    #: (String name, String description, String body, ?code: String?, ?on_use: String?) -> MemoryUsage
    def self.create_memory(name, description, body, code: nil, on_use: nil)
      Wire.call(:memories_create_memory, name, description, body, code, on_use)
    end

    # Returns a memory's body, and loads its code.
    #
    # Programs after this one can require the code. To see the body yourself, open a view of it.
    #
    #   GG::Views.open_text("tests", GG::Memories.read_memory("tests"))
    #
    # name:: The memory to read.
    # Returns:: The body, followed by the error if the code has a syntax error.
    # Raises:: <tt>:not_found</tt> if there is no such memory.
    #
    # :operation: memories.read_memory
    #: (String name) -> String
    def self.read_memory(name) = Wire.call(:memories_read_memory, name)

    # Replaces one piece of text in a memory's body.
    #
    # name:: The memory to change.
    # search:: The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
    # replace:: The text to put in its place.
    # Raises:: <tt>:not_found</tt> if the memory or the text is missing; <tt>:conflict</tt> if the text occurs more than
    #          once; <tt>:invalid_argument</tt> if it is empty or the body would be left blank; and
    #          <tt>:limit_exceeded</tt> if the body would be too long.
    #
    # :operation: memories.edit_memory
    #: (String name, String search, String replace) -> MemoryUsage
    def self.edit_memory(name, search, replace) = Wire.call(:memories_edit_memory, name, search, replace)

    # Finds the memories whose name, description or body holds any of some keywords.
    #
    #   GG::Memories.search_memories(%w[deploy staging]).first(3).each { |hit| GG::Views.open_text(hit.name, hit.read) }
    #
    # keywords:: A list of words or phrases, in any letter case. Part of a word matches too.
    # Returns:: The hits. Those with more of the keywords come first, and then those with more occurrences.
    # Raises:: <tt>:invalid_argument</tt> if every keyword is blank.
    #
    # :operation: memories.search_memories
    #: (Array[String] keywords) -> Array[MemoryHit]
    def self.search_memories(keywords) = Wire.call(:memories_search_memories, keywords)

    # Deletes a memory, and unloads its code.
    #
    # name:: The memory to delete.
    # Raises:: <tt>:not_found</tt> if there is no such memory.
    #
    # :operation: memories.delete_memory
    #: (String name) -> MemoryUsage
    def self.delete_memory(name) = Wire.call(:memories_delete_memory, name)
  end
end
