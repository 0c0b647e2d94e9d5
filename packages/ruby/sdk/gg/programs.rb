module GG
  # Fetch a program that you sent earlier, and run it again with changes in place of writing it anew.
  module Programs
    # One program that the library holds, without its source.
    #
    # id:: The id that it was given when you sent it.
    # turn:: The turn in which it ran. Turn 0 is the opening program's.
    # lines:: How many lines its source has.
    # chars:: How many characters its source has.
    # ok:: Whether it ran without failing.
    # error:: How it failed, or +nil+ if it did not.
    HistoryEntry = Data.define(
      :id, #: String
      :turn, #: Integer
      :lines, #: Integer
      :chars, #: Integer
      :ok, #: bool
      :error #: String?
    ) do
      # Returns this program's source.
      #
      # Raises:: <tt>:not_found</tt> if the library no longer holds it.
      #
      # :operation: programs.get
      #: () -> String
      def source = Programs.get(id)
    end

    # Lists your earlier programs that the library still holds, oldest first.
    #
    # Failed ones are listed too. A compaction takes nothing from it.
    #
    # :operation: programs.history
    #: () -> Array[HistoryEntry]
    def self.history = Wire.call(:programs_history)

    # Returns the source of an earlier program.
    #
    # If that program asked for a rerun, this is the source that ran last.
    #
    # id:: The id that the program was given when you sent it.
    # Raises:: <tt>:not_found</tt>, with the ids that the library holds, if this is not one of them.
    #
    # :operation: programs.get
    #: (String id) -> String
    def self.get(id) = Wire.call(:programs_get, id)

    # Has another program run when this one ends, in the same turn.
    #
    # It runs in the same turn, from its first line, and shares no variables with this program. It is skipped if this
    # program goes on to fail or ends the session, or is the fourth in a chain of reruns.
    #
    #   GG::Programs.history.last(1).each { |entry| GG::Programs.rerun(entry.source.sub("reprot.txt", "report.txt")) }
    #
    # source:: A whole program, with its requires.
    # Raises:: <tt>:invalid_argument</tt> if the source is blank, and <tt>:refused</tt> if this program has asked for
    #          one already.
    #
    # :operation: programs.rerun
    #: (String source) -> void
    def self.rerun(source) = Wire.call(:programs_rerun, source)
  end
end
