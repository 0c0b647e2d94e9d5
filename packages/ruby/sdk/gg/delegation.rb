module GG
  # Hand work to other agents, or go on as another one yourself.
  #
  # An agent is named by its profile, which must be on your roster. Each profile has its own language, model and grants.
  module Delegation
    # How a subagent ended.
    #
    # completed:: It finished its work.
    # exhausted:: It ran out of turns.
    # timed_out:: The run's time ran out.
    # model_error:: Its model could not be called.
    # auth_error:: Its model's provider refused the key.
    # limit_exceeded:: It made too many errors, or the run's cost reached its ceiling.
    # gave_up:: It could not do its task, and its summary says why.
    #
    # @rbs! type agent_status = :completed | :exhausted | :timed_out | :model_error | :auth_error | :limit_exceeded | :gave_up

    # A subagent of yours.
    #
    # id:: The id by which other calls refer to it.
    # slot:: The name of its profile.
    # model_id:: The name of its model.
    AgentHandle = Data.define(
      :id, #: String
      :slot, #: String
      :model_id #: String
    ) do
      # Gives this subagent a message, which it reads at its next turn.
      #
      # message:: What to tell it, in at most 64 KiB.
      # Raises:: <tt>:conflict</tt> if it has ended, and <tt>:invalid_argument</tt> if the message is blank.
      #
      # :operation: delegation.send_message
      #: (String message) -> void
      def send_message(message) = Delegation.send_message(id, message)
    end

    # What became of a subagent.
    #
    # id:: Its id.
    # status:: How it ended, or +nil+ if it never ran.
    # summary:: What it finished with, or why it did not finish.
    AgentResult = Data.define(
      :id, #: String
      :status, #: agent_status?
      :summary #: String
    )

    # Starts a subagent, and returns without waiting for it.
    #
    # It sees nothing of your conversation. Give exactly one of +prompt+ and +issue_id+. Subagents work side by side on
    # the same files, so start all that are independent before you wait.
    #
    #   %w[lib docs].each { |folder| GG::Delegation.spawn_subagent("builder", prompt: "List the TODOs under #{folder}.") }
    #   GG::Delegation.wait_for_subagents.each { |result| GG::Views.open_text(result.id, result.summary) }
    #
    # agent:: Its profile, from your roster.
    # prompt:: Its task, with all that it needs to know, in at most 64 KiB.
    # issue_id:: An issue on the board, whose text becomes its task.
    # Raises:: <tt>:invalid_argument</tt> if the profile is not on your roster, or you give both, neither or a blank
    #          prompt; <tt>:not_found</tt> if there is no such issue; and <tt>:limit_exceeded</tt> if agents may nest no
    #          deeper.
    #
    # :operation: delegation.spawn_subagent
    #: (String agent, ?prompt: String?, ?issue_id: String?) -> AgentHandle
    def self.spawn_subagent(agent, prompt: nil, issue_id: nil)
      Wire.call(:delegation_spawn_subagent, agent, prompt, issue_id)
    end

    # Blocks until subagents have ended, and returns what came of each.
    #
    # The results are in the order that you started them. To read one, open a view of it. The wait does not count
    # against this program's time.
    #
    # ids:: The subagents to wait for. Without any, it is all those whose results you have not had yet.
    # Raises:: <tt>:not_found</tt> if one is not your subagent, and <tt>:refused</tt> if one is a fork of this same
    #          turn.
    #
    # :operation: delegation.wait_for_subagents
    #: (?Array[String]? ids) -> Array[AgentResult]
    def self.wait_for_subagents(ids = nil) = Wire.call(:delegation_wait_for_subagents, ids)

    # Sends one of your subagents a message, which it reads at its next turn.
    #
    # agent_id:: The id in its handle.
    # message:: What to tell it, in at most 64 KiB.
    # Raises:: <tt>:not_found</tt> if it is not your subagent; <tt>:conflict</tt> if it has ended; and
    #          <tt>:invalid_argument</tt> if the message is blank.
    #
    # :operation: delegation.send_message
    #: (String agent_id, String message) -> void
    def self.send_message(agent_id, message) = Wire.call(:delegation_send_message, agent_id, message)

    # Moves your state machine to another state once this turn has ended.
    #
    # You keep the conversation, and take that state's profile, whose language and grants may differ.
    #
    # state:: One of your present state's exits.
    # note:: What to read as your task on arriving.
    # Raises:: <tt>:invalid_argument</tt> if the state is not an exit, and <tt>:refused</tt> if this turn has asked to
    #          move already.
    #
    # :operation: delegation.transition_state
    #: (String state, ?note: String?) -> void
    def self.transition_state(state, note: nil) = Wire.call(:delegation_transition_state, state, note)

    # Has you carry on as another agent once this turn has ended.
    #
    # You keep the conversation, but no loaded code. That profile's language, model and grants replace yours.
    #
    # agent:: The profile to become, from your roster.
    # prompt:: What to read as your task once you have become it.
    # Raises:: <tt>:invalid_argument</tt> if the profile is not on your roster, and <tt>:refused</tt> if this turn has
    #          asked to go on as another already.
    #
    # :operation: delegation.exec
    #: (String agent, ?prompt: String?) -> void
    def self.exec(agent, prompt: nil) = Wire.call(:delegation_exec, agent, prompt)

    # Makes a subagent that is a copy of you, with this conversation so far.
    #
    # It starts once this turn has ended, so wait for it in a later turn. It shares your workspace, and starts with no
    # loaded code.
    #
    # prompt:: What the copy is to do, in at most 64 KiB.
    # Raises:: <tt>:invalid_argument</tt> if the prompt is blank, and <tt>:limit_exceeded</tt> if agents may nest no
    #          deeper.
    #
    # :operation: delegation.fork
    #: (String prompt) -> AgentHandle
    def self.fork(prompt) = Wire.call(:delegation_fork, prompt)
  end
end
