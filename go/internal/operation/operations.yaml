# Every operation, in the order in which they are presented. The build checks this file against the WIT, and makes Table of it.
#
#   gate       what an agent must have to call it, as grants.go names it
#   instead    an operation to offer when this one is withheld
#   reports    it still works once the run's time is spent, so that the agent can say where it stands
#   unasked    it needs no approval even when its capability does
#   waits      it waits for other agents, so its time is not counted against the program's calls
#   brief      the first line of its documentation, word for word on every arm
#   synonyms   what else people call it, in everyday words, by which a search of the documentation finds it
#   control    what a model reads of it as a plain tool. Without this it is not offered as one
#   arguments  their names, each with what a model reads of it as a plain tool's
#   optional   the lists and switches that a plain call may leave out. Any other argument is optional if its type says so
#
# Plain tools are the control of every study, so an edit to their words changes what studies compare with.

- id: files.read_file
  gate: ReadFile
  brief: Reads a text file into the program, without showing it to you.
  synonyms: [cat, load file, get contents, read text, read lines, head, slurp]
  control: >-
    Reads a text file. It returns all that was asked for, up to 64 MiB, or fails. A byte order mark is left out of the text. Returns:
    The text, or a description if the file is an image. It fails with `not_found` if there is no such file; `invalid_argument` if its
    bytes do not decode or the offset is past its end; and `limit_exceeded` past 64 MiB.
  arguments:
    path: The file to read.
    offset: The first line to read, counting from 1. The default is 1.
    limit: The most lines to read. The default is the rest of the file.
    encoding: The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8.

- id: files.write_file
  gate: WriteFile
  instead: files.edit_file
  brief: Creates a text file, or replaces all that it holds.
  synonyms: [save, create file, new file, overwrite, touch, write text, append, store to disk]
  control: >-
    Creates a text file, or replaces all that it holds. Missing parent directories are made. An existing file keeps its byte order
    mark and the encoding that it declares, and its permissions, owner and links. Returns: The number of bytes written. It fails with
    `refused` if the file is read-only; `conflict` if another agent has changed it since you read it; and `invalid_argument` if the
    encoding cannot hold the text.
  arguments:
    path: The file to write.
    contents: Its whole text.
    encoding: The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8.

- id: files.edit_file
  gate: EditFile
  instead: files.write_file
  brief: Replaces the one occurrence of a string in a file, or all of them.
  synonyms: [sed, replace text, substitute, find and replace, search and replace, patch, modify file, change file, update file]
  control: >-
    Replaces the one occurrence of a string in a file, or all of them. Every other byte stays as it was. Text written with plain
    newlines also matches a file with CRLF line ends, which the file keeps. It fails with `not_found` if the file or the text is
    missing; `conflict`, with the count, if the text occurs more than once and not all are to be replaced; and `refused` if the file
    is read-only.
  arguments:
    path: The file to change.
    old_string: The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
    new_string: The text to put in its place.
    replace_all: Replaces every occurrence, of which there must be at least one.
    encoding: The encoding, such as `latin1` or `utf-16`. The default is what a byte order mark declares, or else UTF-8.
  optional: [replace_all]

- id: files.read_bytes
  gate: ReadFile
  brief: Reads the bytes of any file, exactly as they are stored.
  synonyms: [read binary, load binary, raw data, buffer]
  arguments: {path, offset, limit}

- id: files.write_bytes
  gate: WriteFile
  brief: Creates a file from bytes, or replaces all that it holds.
  synonyms: [write binary, save binary, save image, blob]
  arguments: {path, data}

- id: files.list_dir
  gate: ListDir
  instead: files.search
  brief: Lists the entries of one directory, sorted by name.
  synonyms: [ls, dir, what is in, readdir, listdir, list files, list folder, list directory, folder contents]
  control: Lists the entries of one directory, sorted by name. It fails with `not_found` if there is no such directory.
  arguments:
    path: The directory to list. The default is the workspace's root.

- id: files.tree
  gate: ListDir
  instead: files.search
  brief: Draws the files under a directory as indented text.
  synonyms: [project structure, layout, hierarchy, overview, directory tree, folder structure]
  control: >-
    Draws the files under a directory as indented text. Each level is indented by two spaces, and a directory's name ends with `/`. A
    directory at the last level says how many entries it hides. `.git` is left out, as is whatever git ignores or `.ignore` lists. The
    text stops at 1,000 lines or 16 KiB, and says so when it does. It fails with `not_found` if the path does not exist, and
    `invalid_argument` if it is not a directory or the depth is less than 1.
  arguments:
    path: The directory to draw. The default is the workspace's root.
    depth: How many levels to draw. The default is 2.

- id: files.search
  gate: Search
  instead: files.read_file
  brief: Finds the lines that match a regular expression.
  synonyms: [grep, rg, ripgrep, regex, find text, find string, search text, search files, search code, find in files, usages, occurrences]
  control: >-
    Finds the lines that match a regular expression. It returns every match unless a limit is given, and fails past 100,000. Binary
    files and `.git` are skipped, as is whatever git ignores or `.ignore` lists. Returns: The matches, ordered by path and then by
    line. It fails with `invalid_argument` if the pattern is blank or malformed, and `not_found` if the path does not exist.
  arguments:
    query: The regular expression, which is tried on each line by itself.
    path: The directory or file to search. The default is the whole workspace.
    limit: The most matches to return. The default is all of them.

- id: files.glob
  gate: ListDir
  instead: files.search
  brief: Finds the files and directories whose paths match a pattern.
  synonyms: [find, fd, find files, locate, wildcard, file name, extension, walk, list recursively]
  control: >-
    Finds the files and directories whose paths match a pattern. `*` and `?` match within a name, hidden ones too, and `**` matches
    any number of directories. `[ab]` and `{js,ts}` give choices. No wildcard enters `.git` or a symbolic link. Returns: The paths
    from the workspace's root, sorted. It fails with `invalid_argument` if the pattern is malformed, and `limit_exceeded` past 200,000
    paths.
  arguments:
    pattern: The pattern, such as `src/**/*.json`. One that ends in `/` matches only directories.
    path: The directory where the pattern starts. The default is the workspace's root.
    skip_ignored: Leaves out whatever git ignores or `.ignore` lists.
  optional: [skip_ignored]

- id: files.stat
  gate: ListDir
  brief: Gives the kind, size, permissions and time of a file or directory.
  synonyms: [exists, file size, metadata, info, mtime, modified time, is directory]
  control: >-
    Gives the kind, size, permissions and time of a file or directory. A symbolic link is followed, unless it leads nowhere in the
    workspace. It fails with `not_found` if the path does not exist.
  arguments:
    path: The file or directory to describe.

- id: files.copy
  gate: WriteFile
  brief: Copies a file or a whole directory, with its permissions.
  synonyms: [cp, duplicate, back up, backup, clone file]
  control: >-
    Copies a file or a whole directory, with its permissions. Missing parent directories are made. Symbolic links inside a directory
    are copied as links. It fails with `not_found` if the source is missing, and `conflict` if the destination exists and is not to be
    overwritten.
  arguments:
    source: The file or directory to copy.
    destination: The copy's own path, not the directory to put it in.
    overwrite: Replaces files that exist, and merges a directory into one that exists.
  optional: [overwrite]

- id: files.move
  gate: WriteFile
  brief: Moves or renames a file or a directory.
  synonyms: [mv, rename, relocate]
  control: >-
    Moves or renames a file or a directory. Missing parent directories are made. It fails with `not_found` if the source is missing,
    and `conflict` if the destination is a directory, or exists and is not to be overwritten.
  arguments:
    source: The file or directory to move.
    destination: Its whole new path, not the directory to put it in.
    overwrite: Replaces a file that is at the destination.
  optional: [overwrite]

- id: files.remove
  gate: WriteFile
  brief: Deletes a file or a directory.
  synonyms: [rm, rmdir, unlink, del, erase, delete file, delete folder, delete directory]
  control: >-
    Deletes a file or a directory. Of a symbolic link, only the link is deleted. It fails with `not_found` if the path does not exist,
    and `conflict` if a directory is not empty and the removal is not recursive.
  arguments:
    path: What to delete.
    recursive: Also deletes all that a directory holds.
  optional: [recursive]

- id: files.make_dir
  gate: WriteFile
  brief: Makes a directory, and any parents that it lacks.
  synonyms: [mkdir, makedirs, create directory, create folder, new folder, new directory]
  control: >-
    Makes a directory, and any parents that it lacks. It is no error if the directory exists. It fails with `conflict` if a file is in
    the way.
  arguments:
    path: The directory to make.

- id: files.set_mode
  gate: WriteFile
  brief: Sets the permissions of a file or directory, as `chmod` does.
  synonyms: [chmod, make executable, change permissions]
  control: >-
    Sets the permissions of a file or directory, as `chmod` does. It fails with `not_found` if the path does not exist, and
    `invalid_argument` if the mode has other bits than the nine permissions.
  arguments:
    path: The file or directory to change.
    mode: The permission bits, such as `0o755`, which is 493.

- id: shell.shell
  gate: Shell
  brief: Runs a command with bash in the workspace and waits for it to end.
  synonyms: [shell, bash, sh, terminal, exec, execute, run command, subprocess, system, script, run tests, build, install package, git, curl]
  control: >-
    Runs a command with bash in the workspace and waits for it to end. A command that exits with a failure is no error, so check
    `exit_code`. It fails with `limit_exceeded`, with the output so far, on a timeout or past 64 MiB of output; `invalid_argument` if
    the timeout is not positive; and `io_error` if the command cannot be started.
  arguments:
    command: The shell command line.
    timeout_secs: >-
      Seconds until the command and its children are killed. The default is 120, and it never exceeds 24 hours or the time that the run
      has left.
    stdin: Text for its standard input, which is otherwise empty.

- id: shell.start
  gate: Shell
  brief: Starts a command in the background, such as a server, and returns its id.
  synonyms: [background process, daemon, dev server, launch, nohup, spawn process]
  control: >-
    Starts a command in the background, such as a server, and returns its id. It runs until it ends, until you stop it, or until you
    end. Later commands can reach a port that it listens on. Read it to wait until it is ready. It fails with `limit_exceeded` if 32
    are running.
  arguments:
    command: The shell command line.

- id: shell.read
  gate: Shell
  unasked: true
  brief: Returns what a background command has printed since it was last read.
  synonyms: [poll, logs, tail, process output, wait for server]
  control: >-
    Returns what a background command has printed since it was last read. It first waits for a text, if one is given, or else for
    the command to end or the timeout to pass. It fails with `not_found` if there is no such command, and `limit_exceeded`, with the
    output so far, if the text does not come in time.
  arguments:
    id: The id that starting the command gave.
    until: A text to wait for in the new output, such as `Listening on`. The wait also ends if the command does.
    timeout_secs: The most seconds to wait. The default is 30 with a text to wait for, and otherwise 0.

- id: shell.stop
  gate: Shell
  unasked: true
  brief: Ends a background command and all that it started.
  synonyms: [kill, terminate, stop server, stop process, shut down]
  control: >-
    Ends a background command and all that it started. They get SIGTERM, and are killed two seconds later. It returns the output that
    was not yet read, and fails with `not_found` if there is no such command.
  arguments:
    id: The id that starting the command gave.

- id: board.create_epic
  gate: ProjectManagement
  brief: Adds an epic, which groups issues and gives their ids a prefix.
  synonyms: [milestone, new epic]
  control: >-
    Adds an epic, which groups issues and gives their ids its prefix. It fails with `invalid_argument` if the prefix is malformed or a
    text is blank; `conflict` if the id is taken; and `limit_exceeded` if a text is too long or the board is full.
  arguments:
    prefix: From 3 to 6 letters, A to Z. In upper case it is the epic's id.
    title: What the epic is for, in at most 512 bytes.
    description: What its issues have in common, in at most 12 KiB.

- id: board.create_issue
  gate: ProjectManagement
  brief: Files an issue, whose agent starts as soon as its blockers are done.
  synonyms: [ticket, new issue, file bug, assign work]
  control: >-
    Files an issue, on which gg starts an agent as soon as its blockers are done. That agent sees nothing of your conversation, and
    its worktree has only what is committed. When it finishes, the reviewers judge its work in turn, and gg merges what they approve.
    Each text but the title may have 12 KiB. It fails with `invalid_argument` if a required text is blank, a profile is not on your
    roster, or the board needs a reviewer and none is named; `not_found` if the epic or a blocker does not exist; and `limit_exceeded`
    if a text is too long or the board is full.
  arguments:
    title: What is to be done, in at most 512 bytes.
    in_scope: What the work covers.
    out_of_scope: What it must leave alone.
    completion_criteria: How to tell that it is done.
    agent: The profile that does the work, from your roster.
    description: Anything else that the agent needs to know.
    blocked_by: The ids of the issues that must be done first.
    epic_id: The epic that it belongs to.
    reviewers: The profiles that must approve the work, from your roster.
  optional: [blocked_by, reviewers]

- id: board.update_issue
  gate: ProjectManagement
  brief: Changes an issue's texts, status or epic.
  synonyms: [edit ticket, close issue, reopen]
  control: >-
    Changes an issue's texts, status or epic, and keeps whatever you leave out. It fails with `not_found` if there is no such issue or
    epic; `invalid_argument` if nothing is given to change, a required text is blank or the status is unknown; and `limit_exceeded` if
    a text is too long.
  arguments:
    id: The issue to change.
    title: Its new title.
    description: Its new description, or `null` to remove the one that it has.
    in_scope: What the work now covers.
    out_of_scope: What it must now leave alone.
    completion_criteria: How to tell now that it is done.
    status: >-
      Its new status: `"open"`, `"in_progress"` or `"done"`.
    epic: The id of its new epic, or `null` for no epic. The issue keeps its own id.

- id: board.set_issue_blocked_by
  gate: ProjectManagement
  brief: Replaces the set of issues that must be done before an issue starts.
  synonyms: [issue dependencies, issue order]
  control: >-
    Replaces the whole set of issues that an issue waits on. It fails with `not_found` if the issue or a blocker does not exist;
    `conflict` if issues would wait on each other in a cycle; and `invalid_argument` if an id is blank.
  arguments:
    id: The issue that waits.
    blocked_by: The ids of all the issues that must be done first. With an empty list it waits on none.

- id: board.remove_epic
  gate: ProjectManagement
  brief: Takes an epic off the board, and leaves its issues there without one.
  synonyms: [delete epic]
  control: Takes an epic off the board, and leaves its issues there without one. It fails with `not_found` if there is no such epic.
  arguments:
    id: The epic to remove.

- id: board.remove_issue
  gate: ProjectManagement
  brief: Takes an issue off the board, and out of every other issue's blockers.
  synonyms: [delete issue, delete ticket]
  control: Takes an issue off the board, so that no other waits on it any more. It fails with `not_found` if there is no such issue.
  arguments:
    id: The issue to remove.

- id: board.wait_for_issue
  gate: ProjectManagement
  waits: true
  brief: Has you sleep, once this turn has ended, until an issue is done or has failed.
  synonyms: [await ticket]
  control: >-
    Has you sleep, once this turn has ended, until an issue is done or has failed. It returns an acknowledgement at once. A notice
    gives you the outcome on your next turn. Call it for each of several issues to sleep until all have ended. It fails with
    `not_found` if there is no such issue, and `invalid_argument` if it is the one that you work on.
  arguments:
    id: The issue to wait for.

- id: tasks.add_task
  gate: Tasks
  brief: Adds a pending task to your list.
  synonyms: [todo, plan, checklist, new task, create task]
  control: >-
    Adds a pending task to your list. It fails with `conflict` if the id is taken or the task would wait on itself; `not_found` if a
    blocker does not exist; `limit_exceeded` if the list is full; and `invalid_argument` if the id or the title is blank.
  arguments:
    id: A name of your choosing, of at most 128 characters, by which other calls refer to the task.
    title: What is to be done, in at most 512 characters.
    description: Any details, in at most 4,096 characters.
    blocked_by: The ids of the tasks that must be done first. They must be on the list already.
  optional: [blocked_by]

- id: tasks.update_task
  gate: Tasks
  brief: Changes a task's title, description or status.
  synonyms: [edit task, edit todo, in progress]
  control: >-
    Changes a task's title, description or status, and keeps whatever you leave out. It fails with `not_found` if there is no such
    task, and `invalid_argument` if nothing is given to change, the title is blank or the status is unknown.
  arguments:
    id: The task to change.
    title: Its new title.
    description: Its new description, or `null` to remove the one that it has.
    status: >-
      Its new status: `"pending"`, `"in_progress"` or `"done"`.

- id: tasks.set_blocked_by
  gate: Tasks
  brief: Replaces the set of tasks that must be done before a task.
  synonyms: [task dependencies, depends on, prerequisite]
  control: >-
    Replaces the whole set of tasks that a task waits on. It fails with `not_found` if the task or a blocker does not exist, and
    `conflict` if tasks would wait on each other in a cycle.
  arguments:
    id: The task that waits.
    blocked_by: The ids of all the tasks that must be done first. With an empty list it waits on none.

- id: tasks.complete_task
  gate: Tasks
  brief: Marks a task done.
  synonyms: [tick off, check off, mark done]
  control: >-
    Marks a task done. It stays on the list. A task that waits on others is ready once all of them are done. It fails with `not_found`
    if there is no such task.
  arguments:
    id: The task that you have finished.

- id: tasks.remove_task
  gate: Tasks
  brief: Takes a task off the list, and out of every other task's blockers.
  synonyms: [delete task, delete todo]
  control: Takes a task off the list, so that no other waits on it any more. It fails with `not_found` if there is no such task.
  arguments:
    id: The task to remove.

- id: memories.write_memory
  gate: Memories
  instead: memories.create_memory
  brief: Adds a memory to your scratchpad, where its body stays in your context.
  synonyms: [remember, take note, memorize]
  control: >-
    Adds a memory to your scratchpad, where its body stays in front of you. It fails with `conflict` if the name is taken;
    `limit_exceeded` if a text is too long or the scratchpad is full; and `invalid_argument` if the name is malformed, the description
    or the body is blank.
  arguments:
    name: A name that no memory has yet, made of letters, digits, `-`, `_` and `.`.
    description: What it is about, in at most 256 characters.
    body: The note itself.
    code:
    on_use:

- id: memories.update_memory
  gate: Memories
  instead: memories.edit_memory
  brief: Replaces the whole of a memory on your scratchpad.
  synonyms: [rewrite note]
  control: >-
    Replaces every part of a memory on your scratchpad. It fails with `not_found` if there is no such memory; `limit_exceeded` if a
    text is too long; and `invalid_argument` if the description or the body is blank.
  arguments:
    name: The memory to replace.
    description: What it is about, in at most 256 characters.
    body: The whole new note.
    code:
    on_use:

- id: memories.create_memory
  gate: Memories
  instead: memories.write_memory
  brief: Stores a new memory, whose body stays out of your context.
  synonyms: [remember, take note, memorize]
  control: >-
    Stores a new memory, whose body stays out of your context. It fails with `conflict` if the name is taken; `limit_exceeded` if a
    text is too long or there is no room for another memory; and `invalid_argument` if the name is malformed or a text that is needed
    is blank.
  arguments:
    name: A name that no memory has yet, made of letters, digits, `-`, `_` and `.`.
    description: What it is about, in at most 256 characters. It may be empty only if you find memories by search.
    body: The note itself.
    code:
    on_use:

- id: memories.read_memory
  gate: Memories
  brief: Returns a memory's body, and loads its code.
  synonyms: [recall, read note]
  control: >-
    Returns a memory's body. Returns: The body. It fails with `not_found` if there is no such memory.
  arguments:
    name: The memory to read.

- id: memories.edit_memory
  gate: Memories
  instead: memories.update_memory
  brief: Replaces one piece of text in a memory's body.
  synonyms: [edit note]
  control: >-
    Replaces the one occurrence of a string in a memory's body. It fails with `not_found` if the memory or the text is missing;
    `conflict` if the text occurs more than once; `invalid_argument` if it is empty or the body would be left blank; and
    `limit_exceeded` if the body would be too long.
  arguments:
    name: The memory to change.
    search: The exact text to replace, not a pattern. Include enough of its surroundings to make it unique.
    replace: The text to put in its place.

- id: memories.search_memories
  gate: Memories
  brief: Finds the memories whose name, description or body holds any of some keywords.
  synonyms: [find note, search notes]
  control: >-
    Finds the memories whose name, description or body holds any of some keywords. Returns: The hits. Those with more of the keywords
    come first, and then those with more occurrences. It fails with `invalid_argument` if every keyword is blank.
  arguments:
    keywords: A list of words or phrases, in any letter case. Part of a word matches too.

- id: memories.delete_memory
  gate: Memories
  brief: Deletes a memory, and unloads its code.
  synonyms: [forget, delete note]
  control: Deletes a memory. It fails with `not_found` if there is no such memory.
  arguments:
    name: The memory to delete.

- id: docs.search
  gate: Always
  reports: true
  brief: Searches the documentation of all that you can call, and shows you each hit with its signature.
  synonyms: [help, api, find function, look up, search docs]
  arguments: {query, modules, type, kind, offset, limit}

- id: docs.close
  gate: DocViewClose
  reports: true
  brief: Closes one documentation view, to free room in your context.
  synonyms: [hide docs]
  arguments: {key}

- id: docs.close_all
  gate: DocViewClose
  reports: true
  brief: Closes every documentation view, and no view of another kind.
  synonyms: [clear docs]

- id: views.open_file
  gate: ReadFile
  brief: Shows you a text file or an image, and returns what was read.
  synonyms: [show file, view file, display file, look at, see image, screenshot, picture]
  control: >-
    Shows you a text file or an image. Of more than 65,536 bytes you see the start and the end, so open a large file a part at a time.
    An image is not shown if it is over 8 MiB or you cannot see images. It fails with `not_found` if there is no such file;
    `limit_exceeded` past 64 MiB; and `invalid_argument` if the offset is past the end or a number is out of range.
  arguments:
    path: The file to show, relative to the workspace's root.
    offset: The first line to show, counting from 1. The default is 1.
    limit: The most lines to show. The default is the rest of the file, or this agent's line cap if it has one.
    max_line_chars: Shows only this many characters of each line, from 1 to 65,536, and marks each cut.

- id: views.open_text
  gate: Always
  reports: true
  brief: Shows you some text under a label.
  synonyms: [print, log, echo, display, output, show text, show result]
  arguments: {label, body}

- id: views.open_docs_view
  gate: Always
  reports: true
  brief: Shows you the documentation of a function, a type or a module.
  synonyms: [man, manual, reference, signature, read docs, show documentation]
  arguments: {name}

- id: views.close
  gate: ManagedContext
  reports: true
  brief: Closes a view that you no longer need, to free room in your context.
  synonyms: [hide, dismiss]
  control: >-
    Closes a view that you no longer need, to free room in your context. Returns: How many views were closed, which is 0 if none
    matched. It fails with `invalid_argument` if the selector is empty.
  arguments:
    selector: A file's path, which closes every open part of it, or the label of a text or search view.

- id: context.evict_file_view
  gate: ManagedContext
  brief: Drops the views of one file, or of all files, from your context.
  synonyms: [unload file, free context]
  control: >-
    Drops every view of a file from your context, outdated copies too. The file is untouched, and you can open it again. It fails with
    `invalid_argument` if the path is empty.
  arguments:
    path: The file whose views to drop. The default is every file.

- id: context.archive_thread
  gate: ManagedContext
  brief: Moves the results of earlier turns out of your context, into an archive that you can search.
  synonyms: [trim history, drop turns]
  control: >-
    Moves the results of earlier turns out of your context, into an archive that you can search. Your own messages of those turns are
    discarded, not archived. The present turn always stays. It fails with `invalid_argument` if there are no spans or over 32, or one
    ends before it starts.
  arguments:
    spans: From 1 to 32 `(from, to)` pairs of turn numbers. Both ends are included, and spans may overlap.

- id: context.search_archive
  gate: ManagedContext
  brief: Finds the archived messages that hold some text.
  synonyms: [search history, earlier turns]
  control: Finds the archived messages that hold some text. It fails with `invalid_argument` if the query is blank.
  arguments:
    query: The text to look for, in any letter case. It is not a pattern.

- id: context.compact
  gate: Compaction
  brief: Replaces the conversation so far with your summary of it, once this turn is over.
  synonyms: [summarize, summarise, compress context, shrink context]
  control: >-
    Replaces the conversation so far with your summary of it, once this turn is over. It fails with `invalid_argument` if the summary
    is blank, and `limit_exceeded` if it is too long or there are too many files.
  arguments:
    summary: >-
      All that you need to carry on: what is done, what you learned and what is left. Up to 64 KiB.
    files: Up to 64 files to be shown again afterwards.
  optional: [files]

- id: delegation.spawn_subagent
  gate: Subagents
  brief: Starts a subagent, and returns without waiting for it.
  synonyms: [delegate, helper, worker, child agent, new agent]
  control: >-
    Starts a subagent in your workspace, and returns at once. It sees nothing of your conversation. Give exactly one of `prompt` and
    `issue_id`. Subagents work side by side on the same files, so start all that are independent before you wait. It fails with
    `invalid_argument` if the profile is not on your roster, or you give both, neither or a blank prompt; `not_found` if there is no
    such issue; and `limit_exceeded` if agents may nest no deeper.
  arguments:
    agent: Its profile, from your roster.
    prompt: Its task, with all that it needs to know, in at most 64 KiB.
    issue_id: An issue on the board, whose text becomes its task.

- id: delegation.wait_for_subagents
  gate: Subagents
  waits: true
  brief: Blocks until subagents have ended, and returns what came of each.
  synonyms: [join, await, gather, collect results, wait for agents]
  control: >-
    Blocks until subagents have ended, and returns their results in the order that you started them. It fails with `not_found` if one
    is not your subagent, and `refused` if one is a fork of this same turn.
  arguments:
    ids: The subagents to wait for. Without any, it is all those whose results you have not had yet.

- id: delegation.send_message
  gate: Subagents
  brief: Sends one of your subagents a message, which it reads at its next turn.
  synonyms: [tell, notify, message agent]
  control: >-
    Gives a subagent a message, which it reads at its next turn. It fails with `not_found` if it is not your subagent; `conflict` if
    it has ended; and `invalid_argument` if the message is blank.
  arguments:
    agent_id: The id in its handle.
    message: What to tell it, in at most 64 KiB.

- id: delegation.transition_state
  gate: Machine
  brief: Moves your state machine to another state once this turn has ended.
  synonyms: [next state, go to state]
  control: >-
    Moves you to another state of your machine, once this turn has ended. It fails with `invalid_argument` if the state is not an
    exit, and `refused` if this turn has asked to move already.
  arguments:
    state: One of your present state's exits.
    note: What to read as your task on arriving.

- id: delegation.exec
  gate: Exec
  brief: Has you carry on as another agent once this turn has ended.
  synonyms: [hand off, handoff, switch profile, become]
  control: >-
    Has you go on as another profile, once this turn has ended. You keep the conversation. It fails with `invalid_argument` if the
    profile is not on your roster, and `refused` if this turn has asked to go on as another already.
  arguments:
    agent: The profile to become, from your roster.
    prompt: What to read as your task once you have become it.

- id: delegation.fork
  gate: Fork
  brief: Makes a subagent that is a copy of you, with this conversation so far.
  synonyms: [clone myself, branch conversation]
  control: >-
    Makes a subagent with your profile and a copy of your conversation, which starts once this turn has ended. So wait for it in a
    later turn. It shares your workspace. It fails with `invalid_argument` if the prompt is blank, and `limit_exceeded` if agents may
    nest no deeper.
  arguments:
    prompt: What the copy is to do, in at most 64 KiB.

- id: skills.read_skill
  gate: Skills
  brief: Puts a skill's instructions in your context for good, and loads its code.
  synonyms: [load skill, use skill, playbook]
  control: >-
    Puts a skill's instructions in your context for good. It fails with `not_found`, with the names of all the skills, if none has
    this name.
  arguments:
    name: The skill's name, exactly as it is listed.

- id: programs.history
  gate: ProgramLibrary
  reports: true
  brief: Lists your earlier programs that the library still holds, oldest first.
  synonyms: [past programs, list programs]

- id: programs.get
  gate: ProgramLibrary
  reports: true
  brief: Returns the source of an earlier program.
  synonyms: [previous program, last program]
  arguments: {id}

- id: programs.rerun
  gate: ProgramLibrary
  reports: true
  brief: Has another program run when this one ends, in the same turn.
  synonyms: [retry, run again, replay]
  arguments: {source}

- id: session.finish
  gate: Standard
  reports: true
  brief: Declares the task done.
  synonyms: [done, end, exit, quit, submit, final answer, finish task, return result]
  control: Declares the task done. It fails with `invalid_argument` if the summary is empty.
  arguments:
    summary: What you did, for whoever set the task.

- id: session.give_up
  gate: Standard
  reports: true
  brief: Declares that you cannot do the task.
  synonyms: [fail, abort, abandon, impossible, blocked, stuck, surrender, report failure]
  control: Declares that you cannot do the task. What you changed stays. It fails with `invalid_argument` if the reason is empty.
  arguments:
    reason: What stopped you, and what you did get done.

- id: session.approve
  gate: Review
  reports: true
  brief: Ends a review by accepting the work.
  synonyms: [accept, lgtm]
  control: Ends a review by accepting the work. It fails with `unavailable` if you are not a reviewer.

- id: session.request_changes
  gate: Review
  reports: true
  brief: Ends a review by sending the work back with a list of changes.
  synonyms: [reject, send back]
  control: >-
    Ends a review by sending the work back with a list of changes. It fails with `invalid_argument` if no item is left, and
    `unavailable` if you are not a reviewer.
  arguments:
    items: The changes that you want, one to a string. Blank ones are dropped.
