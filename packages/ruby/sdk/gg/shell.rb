module GG
  # Run commands in the workspace.
  module Shell
    # How a command ended, and what it printed.
    #
    # exit_code:: Its exit status, or +nil+ if a signal ended it.
    # output:: All of its standard output, then all of its standard error, then any note from gg.
    # truncated:: Whether that has only the end, as it does for an agent whose output is saved to files.
    # stdout:: All of its standard output.
    # stderr:: All of its standard error.
    # success?:: Whether its exit status is 0.
    ShellResult = Data.define(
      :exit_code, #: Integer?
      :output, #: String
      :truncated, #: bool
      :stdout, #: String
      :stderr #: String
    ) do
      #: () -> bool
      def success? = exit_code&.zero? || false
    end

    # What a background command has done since it was last read.
    #
    # output:: Its new output, with both streams in the order that they were written, then any note from gg.
    # running:: Whether it, or anything that it started, is still running.
    # exit_code:: Its exit status, or +nil+ while it runs and if it was stopped or a signal ended it.
    Progress = Data.define(
      :output, #: String
      :running, #: bool
      :exit_code #: Integer?
    )

    # Runs a command with bash in the workspace and waits for it to end.
    #
    # A command that exits with a failure does not raise, so check <tt>success?</tt>. +run_async+ takes the same
    # arguments and returns at once, so that several commands can run together. Take each result with <tt>.value</tt>.
    #
    #   result = GG::Shell.run("make test", timeout_secs: 600)
    #   GG::Views.open_text("test failures", result.output) unless result.success?
    #
    # command:: The shell command line.
    # timeout_secs:: Seconds until the command and its children are killed. The default is 120, and it never exceeds 24
    #                hours or the time that the run has left.
    # stdin:: Text for its standard input, which is otherwise empty.
    # Raises:: <tt>:limit_exceeded</tt>, with the output so far, on a timeout or past 64 MiB of output;
    #          <tt>:invalid_argument</tt> if the timeout is not positive; and <tt>:io_error</tt> if the command cannot
    #          be started.
    #
    # :operation: shell.shell
    #: (String command, ?timeout_secs: Numeric?, ?stdin: String?) -> ShellResult
    def self.run(command, timeout_secs: nil, stdin: nil) = Wire.call(:shell_shell, command, timeout_secs, stdin)

    # Begins what +run+ would wait for.
    #: (String command, ?timeout_secs: Numeric?, ?stdin: String?) -> untyped
    def self.run_async(command, timeout_secs: nil, stdin: nil)
      GGShell::Pending.new(command: [command, timeout_secs, stdin]) { |ended| ended[:ran] }
    end

    # Starts a command in the background, such as a server, and returns its id.
    #
    # It runs until it ends, until you stop it, or until you end. Later commands can reach a port that it listens on.
    # Read it to wait until it is ready.
    #
    #   server = GG::Shell.start("python3 -u -m http.server 8000")
    #   GG::Shell.read(server, until: "Serving")
    #   GG::Views.open_text("page", GG::Shell.run("curl -s localhost:8000").output)
    #
    # command:: The shell command line.
    # Raises:: <tt>:limit_exceeded</tt> if 32 are running, and <tt>:io_error</tt> if the command cannot be started.
    #
    # :operation: shell.start
    #: (String command) -> Integer
    def self.start(command) = Wire.call(:shell_start, command)

    # Returns what a background command has printed since it was last read.
    #
    # It first waits for a text, if one is given, or else for the command to end or the timeout to pass. Of output that
    # is not read, only the last 8 to 16 MiB is kept.
    #
    # id:: The id that starting the command gave.
    # until:: A text to wait for in the new output, such as <tt>Listening on</tt>. The wait also ends if the command
    #         does.
    # timeout_secs:: The most seconds to wait. The default is 30 with a text to wait for, and otherwise 0.
    # Raises:: <tt>:not_found</tt> if there is no such command, and <tt>:limit_exceeded</tt>, with the output so far, if
    #          the text does not come in time.
    #
    # :operation: shell.read
    #: (Integer id, ?until: String?, ?timeout_secs: Numeric?) -> Progress
    def self.read(id, until: nil, timeout_secs: nil)
      Wire.call(:shell_read, id, binding.local_variable_get(:until), timeout_secs)
    end

    # Ends a background command and all that it started.
    #
    # They get SIGTERM, and are killed two seconds later. It returns the output that was not yet read.
    #
    # id:: The id that starting the command gave.
    # Raises:: <tt>:not_found</tt> if there is no such command.
    #
    # :operation: shell.stop
    #: (Integer id) -> Progress
    def self.stop(id) = Wire.call(:shell_stop, id)
  end
end
