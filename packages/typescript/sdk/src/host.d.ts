// The interfaces of wit/gg-sandbox.wit, as the guest presents them. A record is the SDK's type of the same name.
declare module "gg-internal:host" {
  type Failure = { code: import("./core.js").ErrorCode; operation: string; message: string };
  type Result<T = undefined> = { tag: "ok"; val: T } | { tag: "err"; val: Failure };
  type Option<T> = T | undefined;
  type Case<T extends { kind: string }> = T extends unknown ? { tag: T["kind"]; val: Omit<T, "kind"> } : never;

  type Edit = { tag: "keep" | "clear" } | { tag: "set"; val: string };
  type IssueStatus = "open" | "in-progress" | "done";
  type BoardUsage = import("./board.js").BoardUsage;
  type Created = { id: string; board: BoardUsage };
  type AgentHandle = Omit<import("./delegation.js").AgentHandle, "send">;
  type AgentStatus = "completed" | "exhausted" | "timed-out" | "model-error" | "auth-error" | "limit-exceeded";
  type TaskUsage = import("./tasks.js").TaskUsage;
  type MemoryUsage = import("./memories.js").MemoryUsage;
  type Reclaim = import("./context.js").Reclaim;
  type Store = (name: string, description: string, body: string, code: Option<string>, onUse: Option<string>) => Result<MemoryUsage>;
  type FileRead = Case<import("./files.js").FileRead>;

  const files: {
    readFile(path: string, offset: Option<number>, limit: Option<number>, encoding: Option<string>): Result<FileRead>;
    writeFile(path: string, contents: string, encoding: Option<string>): Result<number>;
    editFile(path: string, oldString: string, newString: string, replaceAll: boolean, encoding: Option<string>): Result;
    readBytes(path: string, offset: Option<number>, limit: Option<number>): Result<string>;
    writeBytes(path: string, data: string): Result<number>;
    listDir(path: Option<string>): Result<import("./files.js").DirEntry[]>;
    tree(path: Option<string>, depth: Option<number>): Result<string>;
    search(query: string, path: Option<string>, limit: Option<number>): Result<import("./files.js").SearchMatch[]>;
    glob(pattern: string, path: Option<string>, skipIgnored: boolean): Result<string[]>;
    stat(path: string): Result<import("./files.js").FileStat>;
    copy(source: string, destination: string, overwrite: boolean): Result;
    move(source: string, destination: string, overwrite: boolean): Result;
    remove(path: string, recursive: boolean): Result;
    makeDir(path: string): Result;
    setMode(path: string, mode: number): Result;
  };

  const shell: {
    shell(command: string, timeoutSecs: Option<number>, stdin: Option<string>): Result<import("./shell.js").ShellResult>;
  };

  const board: {
    createEpic(prefix: string, title: string, description: string): Result<Created>;
    createIssue(
      title: string,
      inScope: string,
      outOfScope: string,
      completionCriteria: string,
      agent: string,
      description: Option<string>,
      blockedBy: string[],
      epicId: Option<string>,
      reviewers: string[],
    ): Result<Created>;
    updateIssue(
      id: string,
      title: Option<string>,
      description: Edit,
      inScope: Option<string>,
      outOfScope: Option<string>,
      completionCriteria: Option<string>,
      status: Option<IssueStatus>,
      epic: Edit,
    ): Result;
    setIssueBlockedBy(id: string, blockedBy: string[]): Result;
    removeEpic(id: string): Result<BoardUsage>;
    removeIssue(id: string): Result<BoardUsage>;
    waitForIssue(id: string): Result<string>;
  };

  const tasks: {
    addTask(id: string, title: string, description: Option<string>, blockedBy: string[]): Result<TaskUsage>;
    updateTask(id: string, title: Option<string>, description: Edit, status: Option<"pending" | "in-progress" | "done">): Result;
    setBlockedBy(id: string, blockedBy: string[]): Result;
    completeTask(id: string): Result;
    removeTask(id: string): Result<TaskUsage>;
  };

  const memories: {
    writeMemory: Store;
    updateMemory: Store;
    createMemory: Store;
    readMemory(name: string): Result<string>;
    editMemory(name: string, search: string, replace: string): Result<MemoryUsage>;
    searchMemories(keywords: string[]): Result<Omit<import("./memories.js").MemoryHit, "read">[]>;
    deleteMemory(name: string): Result<MemoryUsage>;
  };

  const docs: {
    search(
      query: Option<string>,
      modules: string[],
      type: Option<string>,
      kind: Option<import("./docs.js").DocKind>,
      offset: Option<number>,
      limit: Option<number>,
    ): Result<import("./docs.js").DocPage>;
    close(key: string): Result<number>;
    closeAll(): Result<number>;
  };

  const views: {
    openFile(path: string, offset: Option<number>, limit: Option<number>, maxLineChars: Option<number>): Result<FileRead>;
    openText(label: string, body: string): Result;
    openDocsView(name: string): Result;
    close(selector: string): Result<number>;
  };

  const context: {
    evictFileView(path: Option<string>): Result<Reclaim>;
    archiveThread(spans: import("./context.js").TurnSpan[]): Result<Reclaim>;
    searchArchive(query: string): Result<import("./context.js").ArchiveSearch>;
    compact(summary: string, files: string[]): Result;
  };

  const delegation: {
    spawnSubagent(agent: string, prompt: Option<string>, issueId: Option<string>): Result<AgentHandle>;
    waitForSubagents(ids: Option<string[]>): Result<{ id: string; status?: AgentStatus; summary: string }[]>;
    sendMessage(agentId: string, message: string): Result;
    transitionState(state: string, note: Option<string>): Result;
    exec(agent: string, prompt: Option<string>): Result;
    fork(prompt: string): Result<AgentHandle>;
  };

  const skills: {
    readSkill(name: string): Result<string>;
  };

  const programs: {
    history(): Result<Omit<import("./programs.js").HistoryEntry, "source">[]>;
    get(id: string): Result<string>;
    rerun(source: string): Result;
  };

  const tools: {
    call(server: string, tool: string, args: string): Result<string>;
  };

  const session: {
    finish(summary: string): Result;
    approve(): Result;
    requestChanges(items: string[]): Result;
  };
}
