module GG
  # Find the functions and types that you can use, and put away documentation that you have read.
  module Docs
    # What a piece of documentation describes.
    #
    # module:: A module.
    # function:: A function.
    # type:: A type.
    #
    # @rbs! type doc_kind = :module | :function | :type

    # One entry that a search of the documentation found.
    #
    # key:: Its qualified name, which opens its documentation.
    # kind:: What it is.
    # module:: The id of its module, such as +files+.
    # name:: Its name without the module.
    # summary:: One line on what it is for.
    # signature:: A function's signature or a type's declaration, on one line. It is empty for a module.
    DocHit = Data.define(
      :key, #: String
      :kind, #: doc_kind
      :module, #: String
      :name, #: String
      :summary, #: String
      :signature #: String
    )

    # One page of what a search of the documentation found.
    #
    # total:: How many entries match, on all pages.
    # offset:: How many were skipped before this page.
    # hits:: This page's entries, best first.
    DocPage = Data.define(
      :total, #: Integer
      :offset, #: Integer
      :hits #: Array[DocHit]
    )

    # Searches the documentation of all that you can call, and shows you each hit with its signature.
    #
    # Everyday words such as "grep" work, and the best match comes first. Filters alone list all that they keep. The
    # hits replace the last search's in the view <tt>search results</tt>. To read one in full, pass its key to
    # <tt>GG::Views.open_docs_view</tt>.
    #
    #   GG::Docs.search("replace text")
    #   GG::Docs.search(modules: ["views"])
    #
    # query:: Words to look for, in any letter case. Part of a word matches too.
    # modules:: Keeps what is in any of these modules, given by id (+files+) or by path.
    # type:: Keeps the type of this name and the functions that use it.
    # kind:: Keeps one kind of entry: <tt>:module</tt>, <tt>:function</tt> or <tt>:type</tt>.
    # offset:: How many hits to skip. The default is 0.
    # limit:: The most hits to return. The default is 20.
    # Raises:: <tt>:invalid_argument</tt> if there is neither a query nor a filter, the kind is unknown, or the limit is
    #          0.
    #
    # :operation: docs.search
    #: (?String? query, ?modules: Array[String], ?type: String?, ?kind: doc_kind?, ?offset: Integer?, ?limit: Integer?) -> DocPage
    def self.search(query = nil, modules: [], type: nil, kind: nil, offset: nil, limit: nil)
      Wire.call(:docs_search, query, modules, type, kind, offset, limit)
    end

    # Closes one documentation view, to free room in your context.
    #
    # The views of a function's types stay open.
    #
    # key:: The name that the view was opened by, or the Method itself.
    # Returns:: How many views were closed, which is 0 if it was not open.
    # Raises:: <tt>:invalid_argument</tt> if the key is blank.
    #
    # :operation: docs.close
    #: ((String | Method) key) -> Integer
    def self.close(key) = Wire.call(:docs_close, Wire.key(key))

    # Closes every documentation view, and no view of another kind.
    #
    # Returns:: How many views were closed.
    #
    # :operation: docs.close_all
    #: () -> Integer
    def self.close_all = Wire.call(:docs_close_all)
  end
end
