module GG
  # End your work and say how it came out.
  #
  # These calls return like any other. The session ends after the program does.
  module Session
    # Declares the task done.
    #
    # The rest of the program still runs, and then the session ends.
    #
    # summary:: What you did, for whoever set the task.
    # Raises:: <tt>:invalid_argument</tt> if the summary is empty.
    #
    # :operation: session.finish
    #: (String summary) -> void
    def self.finish(summary) = Wire.call(:session_finish, summary)

    # Declares that you cannot do the task.
    #
    # The rest of the program still runs, and then the session ends. What you changed stays.
    #
    # reason:: What stopped you, and what you did get done.
    # Raises:: <tt>:invalid_argument</tt> if the reason is empty.
    #
    # :operation: session.give_up
    #: (String reason) -> void
    def self.give_up(reason) = Wire.call(:session_give_up, reason)

    # Ends a review by accepting the work.
    #
    # Raises:: <tt>:unavailable</tt> if you are not a reviewer.
    #
    # :operation: session.approve
    #: () -> void
    def self.approve = Wire.call(:session_approve)

    # Ends a review by sending the work back with a list of changes.
    #
    #   GG::Session.request_changes(["Handle an empty input.", "Add a test for it."])
    #
    # items:: The changes that you want, one to a string. Blank ones are dropped.
    # Raises:: <tt>:invalid_argument</tt> if no item is left, and <tt>:unavailable</tt> if you are not a reviewer.
    #
    # :operation: session.request_changes
    #: (Array[String] items) -> void
    def self.request_changes(items) = Wire.call(:session_request_changes, items)
  end
end
