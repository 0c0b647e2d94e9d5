module GG
  # Plan your work as a list of tasks that can wait on one another.
  #
  # The list is yours alone. It is always in your context, even after a compaction, so there is no call to read it. A
  # call that fails changes nothing.
  module Tasks
    # How far a task has come.
    #
    # pending:: Not started.
    # in_progress:: Being worked on.
    # done:: Finished, so it holds up no other task.
    #
    # @rbs! type task_status = :pending | :in_progress | :done

    # How full the list of tasks is.
    #
    # count:: How many tasks it holds, finished ones too.
    # max_tasks:: How many it can hold.
    TaskUsage = Data.define(
      :count, #: Integer
      :max_tasks #: Integer
    )

    # Adds a pending task to your list.
    #
    #   GG::Tasks.add_task("parse", "Parse the input")
    #   GG::Tasks.add_task("report", "Write the report", blocked_by: ["parse"])
    #
    # id:: A name of your choosing, of at most 128 characters, by which other calls refer to the task.
    # title:: What is to be done, in at most 512 characters.
    # description:: Any details, in at most 4,096 characters.
    # blocked_by:: The ids of the tasks that must be done first. They must be on the list already.
    # Raises:: <tt>:conflict</tt> if the id is taken or the task would wait on itself; <tt>:not_found</tt> if a blocker
    #          does not exist; <tt>:limit_exceeded</tt> if the list is full; and <tt>:invalid_argument</tt> if the id or
    #          the title is blank.
    #
    # :operation: tasks.add_task
    #: (String id, String title, ?description: String?, ?blocked_by: Array[String]) -> TaskUsage
    def self.add_task(id, title, description: nil, blocked_by: [])
      Wire.call(:tasks_add_task, id, title, description, blocked_by)
    end

    # Changes a task's title, description or status.
    #
    # Whatever you leave out is kept.
    #
    #   GG::Tasks.update_task("parse", status: :in_progress)
    #
    # id:: The task to change.
    # title:: Its new title.
    # description:: Its new description, or +nil+ to remove the one that it has.
    # status:: Its new status: <tt>:pending</tt>, <tt>:in_progress</tt> or <tt>:done</tt>.
    # Raises:: <tt>:not_found</tt> if there is no such task, and <tt>:invalid_argument</tt> if nothing is given to
    #          change, the title is blank or the status is unknown.
    #
    # :operation: tasks.update_task
    #: (String id, ?title: String?, ?description: (String | :unchanged | nil), ?status: task_status?) -> void
    def self.update_task(id, title: nil, description: :unchanged, status: nil)
      Wire.call(:tasks_update_task, id, title, Wire.edit(description), status)
    end

    # Replaces the set of tasks that must be done before a task.
    #
    # id:: The task that waits.
    # blocked_by:: The ids of all the tasks that must be done first. With an empty list it waits on none.
    # Raises:: <tt>:not_found</tt> if the task or a blocker does not exist, and <tt>:conflict</tt> if tasks would wait
    #          on each other in a cycle.
    #
    # :operation: tasks.set_blocked_by
    #: (String id, Array[String] blocked_by) -> void
    def self.set_blocked_by(id, blocked_by) = Wire.call(:tasks_set_blocked_by, id, blocked_by)

    # Marks a task done.
    #
    # It stays on the list. A task that waits on others is ready once all of them are done.
    #
    # id:: The task that you have finished.
    # Raises:: <tt>:not_found</tt> if there is no such task.
    #
    # :operation: tasks.complete_task
    #: (String id) -> void
    def self.complete_task(id) = Wire.call(:tasks_complete_task, id)

    # Takes a task off the list, and out of every other task's blockers.
    #
    # id:: The task to remove.
    # Raises:: <tt>:not_found</tt> if there is no such task.
    #
    # :operation: tasks.remove_task
    #: (String id) -> TaskUsage
    def self.remove_task(id) = Wire.call(:tasks_remove_task, id)
  end
end
