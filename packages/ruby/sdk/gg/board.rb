module GG
  # File issues that other agents work on, each in a git worktree of its own, and that gg merges once they pass review.
  #
  # One board serves the whole run. It is always in your context, so there is no call to read it. A call that fails
  # changes nothing.
  module Board
    # A status that you can give an issue.
    #
    # Only gg marks an issue as in review or failed.
    #
    # open:: Not started.
    # in_progress:: Being worked on.
    # done:: Finished, so it holds up no other issue.
    #
    # @rbs! type issue_status = :open | :in_progress | :done

    # How full the board is.
    #
    # epics:: How many epics it holds.
    # max_epics:: How many epics it can hold.
    # issues:: How many issues it holds, finished ones too.
    # max_issues:: How many issues it can hold.
    BoardUsage = Data.define(
      :epics, #: Integer
      :max_epics, #: Integer
      :issues, #: Integer
      :max_issues #: Integer
    )

    # An epic that has just been added.
    #
    # id:: Its id, which is its prefix in upper case.
    # board:: How full the board is now.
    Created = Data.define(
      :id, #: String
      :board #: BoardUsage
    )

    # An issue that has just been filed.
    #
    # id:: Its id, such as <tt>PARSE-1</tt>, or <tt>ISSUE-1</tt> if it has no epic.
    # board:: How full the board is now.
    CreatedIssue = Data.define(
      :id, #: String
      :board #: BoardUsage
    ) do
      # Has you sleep, once this turn has ended, until this issue is done or has failed.
      #
      # It returns an acknowledgement at once. A notice gives you the outcome on your next turn.
      #
      # Raises:: <tt>:not_found</tt> if the issue has been removed.
      #
      # :operation: board.wait_for_issue
      #: () -> String
      def wait = Board.wait_for_issue(id)
    end

    # Adds an epic, which groups issues and gives their ids a prefix.
    #
    # prefix:: From 3 to 6 letters, A to Z. In upper case it is the epic's id.
    # title:: What the epic is for, in at most 512 bytes.
    # description:: What its issues have in common, in at most 12 KiB.
    # Raises:: <tt>:invalid_argument</tt> if the prefix is malformed or a text is blank; <tt>:conflict</tt> if the id is
    #          taken; and <tt>:limit_exceeded</tt> if a text is too long or the board is full.
    #
    # :operation: board.create_epic
    #: (String prefix, String title, String description) -> Created
    def self.create_epic(prefix, title, description) = Wire.call(:board_create_epic, prefix, title, description)

    # Files an issue, whose agent starts as soon as its blockers are done.
    #
    # That agent sees nothing of your conversation, and its worktree has only what is committed. When it finishes, the
    # reviewers judge its work in turn, and gg merges what they approve. Each text but the title may have 12 KiB.
    #
    #   issue = GG::Board.create_issue("Parse dates", in_scope: "dates.rb", out_of_scope: "Time zones",
    #                                  completion_criteria: "The tests pass", agent: "builder")
    #   issue.wait
    #
    # title:: What is to be done, in at most 512 bytes.
    # in_scope:: What the work covers.
    # out_of_scope:: What it must leave alone.
    # completion_criteria:: How to tell that it is done.
    # agent:: The profile that does the work, from your roster.
    # description:: Anything else that the agent needs to know.
    # blocked_by:: The ids of the issues that must be done first.
    # epic_id:: The epic that it belongs to.
    # reviewers:: The profiles that must approve the work, from your roster.
    # Raises:: <tt>:invalid_argument</tt> if a required text is blank, a profile is not on your roster, or the board
    #          needs a reviewer and none is named; <tt>:not_found</tt> if the epic or a blocker does not exist; and
    #          <tt>:limit_exceeded</tt> if a text is too long or the board is full.
    #
    # :operation: board.create_issue
    #: (String title, in_scope: String, out_of_scope: String, completion_criteria: String, agent: String, ?description: String?, ?blocked_by: Array[String], ?epic_id: String?, ?reviewers: Array[String]) -> CreatedIssue
    def self.create_issue(title, in_scope:, out_of_scope:, completion_criteria:, agent:,
                          description: nil, blocked_by: [], epic_id: nil, reviewers: [])
      texts = [title, in_scope, out_of_scope, completion_criteria]
      CreatedIssue.new(**Wire.call(:board_create_issue, *texts, agent, description, blocked_by, epic_id, reviewers).to_h)
    end

    # Changes an issue's texts, status or epic.
    #
    # Whatever you leave out is kept.
    #
    # id:: The issue to change.
    # title:: Its new title.
    # description:: Its new description, or +nil+ to remove the one that it has.
    # in_scope:: What the work now covers.
    # out_of_scope:: What it must now leave alone.
    # completion_criteria:: How to tell now that it is done.
    # status:: Its new status: <tt>:open</tt>, <tt>:in_progress</tt> or <tt>:done</tt>.
    # epic:: The id of its new epic, or +nil+ for no epic. The issue keeps its own id.
    # Raises:: <tt>:not_found</tt> if there is no such issue or epic; <tt>:invalid_argument</tt> if nothing is given to
    #          change, a required text is blank or the status is unknown; and <tt>:limit_exceeded</tt> if a text is too
    #          long.
    #
    # :operation: board.update_issue
    #: (String id, ?title: String?, ?description: (String | :unchanged | nil), ?in_scope: String?, ?out_of_scope: String?, ?completion_criteria: String?, ?status: issue_status?, ?epic: (String | :unchanged | nil)) -> void
    def self.update_issue(id, title: nil, description: :unchanged, in_scope: nil, out_of_scope: nil,
                          completion_criteria: nil, status: nil, epic: :unchanged)
      texts = [title, Wire.edit(description), in_scope, out_of_scope, completion_criteria]
      Wire.call(:board_update_issue, id, *texts, status, Wire.edit(epic))
    end

    # Replaces the set of issues that must be done before an issue starts.
    #
    # id:: The issue that waits.
    # blocked_by:: The ids of all the issues that must be done first. With an empty list it waits on none.
    # Raises:: <tt>:not_found</tt> if the issue or a blocker does not exist; <tt>:conflict</tt> if issues would wait on
    #          each other in a cycle; and <tt>:invalid_argument</tt> if an id is blank.
    #
    # :operation: board.set_issue_blocked_by
    #: (String id, Array[String] blocked_by) -> void
    def self.set_issue_blocked_by(id, blocked_by) = Wire.call(:board_set_issue_blocked_by, id, blocked_by)

    # Takes an epic off the board, and leaves its issues there without one.
    #
    # id:: The epic to remove.
    # Raises:: <tt>:not_found</tt> if there is no such epic.
    #
    # :operation: board.remove_epic
    #: (String id) -> BoardUsage
    def self.remove_epic(id) = Wire.call(:board_remove_epic, id)

    # Takes an issue off the board, and out of every other issue's blockers.
    #
    # id:: The issue to remove.
    # Raises:: <tt>:not_found</tt> if there is no such issue.
    #
    # :operation: board.remove_issue
    #: (String id) -> BoardUsage
    def self.remove_issue(id) = Wire.call(:board_remove_issue, id)

    # Has you sleep, once this turn has ended, until an issue is done or has failed.
    #
    # It returns an acknowledgement at once, and the rest of this program runs first. A notice gives you the outcome on
    # your next turn. Call it for each of several issues to sleep until all have ended.
    #
    # id:: The issue to wait for.
    # Raises:: <tt>:not_found</tt> if there is no such issue, and <tt>:invalid_argument</tt> if it is the one that you
    #          work on.
    #
    # :operation: board.wait_for_issue
    #: (String id) -> String
    def self.wait_for_issue(id) = Wire.call(:board_wait_for_issue, id)
  end
end
