module GG
  # Make room in your context, by putting away what you no longer need.
  module Context
    # What a call took out of your context.
    #
    # items:: How many messages and views went.
    # reclaimed_tokens:: About how many tokens they took.
    # paths:: The files whose views were among them.
    # detail:: The same, as a sentence.
    Reclaim = Data.define(
      :items, #: Integer
      :reclaimed_tokens, #: Integer
      :paths, #: Array[String]
      :detail #: String
    )

    # One archived message that a search found.
    #
    # seq:: Its place in the archive. What was archived later has a higher number.
    # role:: The role that it had in the conversation.
    # text:: Its whole text.
    ArchiveHit = Data.define(
      :seq, #: Integer
      :role, #: String
      :text #: String
    )

    # What a search of the archive found.
    #
    # archive_empty:: Whether nothing has been archived at all, so that no other query would match either.
    # hits:: Every message that matches, newest first.
    ArchiveSearch = Data.define(
      :archive_empty, #: bool
      :hits #: Array[ArchiveHit]
    )

    # Drops the views of one file, or of all files, from your context.
    #
    # Outdated copies go too. The file is untouched, and you can open it again.
    #
    # path:: The file whose views to drop. The default is every file.
    # Raises:: <tt>:invalid_argument</tt> if the path is empty.
    #
    # :operation: context.evict_file_view
    #: (?path? path) -> Reclaim
    def self.evict_file_view(path = nil) = Wire.call(:context_evict_file_view, path)

    # Moves the results of earlier turns out of your context, into an archive that you can search.
    #
    # Your own messages of those turns are discarded, not archived. The present turn always stays.
    #
    #   GG::Context.archive_thread([1..12, 15])
    #
    # spans:: From 1 to 32 ranges of turn numbers, or single turns. They may overlap.
    # Raises:: <tt>:invalid_argument</tt> if there are no spans or over 32, or one ends before it starts.
    #
    # :operation: context.archive_thread
    #: (Array[Range[Integer] | Integer] spans) -> Reclaim
    def self.archive_thread(spans)
      Wire.call(:context_archive_thread, spans.map { |span| span.is_a?(Range) ? [span.begin, span.max || span.end] : [span, span] })
    end

    # Finds the archived messages that hold some text.
    #
    # The hits go to the program alone: open a view to see one.
    #
    #   GG::Context.search_archive("permission denied").hits.each do |hit|
    #     GG::Views.open_text("archived #{hit.seq}", hit.text)
    #   end
    #
    # query:: The text to look for, in any letter case. It is not a pattern.
    # Raises:: <tt>:invalid_argument</tt> if the query is blank.
    #
    # :operation: context.search_archive
    #: (String query) -> ArchiveSearch
    def self.search_archive(query) = Wire.call(:context_search_archive, query)

    # Replaces the conversation so far with your summary of it, once this turn is over.
    #
    # Your tasks, memories and loaded code are kept, as are the skills that you have read. If a program calls this more
    # than once, its last call counts.
    #
    #   GG::Context.compact("The parser is fixed and tested. Next: the report's dates.", files: ["report.rb"])
    #
    # summary:: All that you need to carry on: what is done, what you learned and what is left. Up to 64 KiB.
    # files:: Up to 64 files to be shown again afterwards.
    # Raises:: <tt>:invalid_argument</tt> if the summary is blank, and <tt>:limit_exceeded</tt> if it is too long or
    #          there are too many files.
    #
    # :operation: context.compact
    #: (String summary, ?files: Array[path]) -> void
    def self.compact(summary, files: []) = Wire.call(:context_compact, summary, files)
  end
end
