// The interfaces of wit/gg-sandbox.wit, as the guest presents them. A record is the SDK's type of the same name.
declare module "gg-internal:host" {
  type Failure = { code: import("./core.js").ErrorCode; operation: string; message: string };
  type Result<T = undefined> = { tag: "ok"; val: T } | { tag: "err"; val: Failure };
  type Option<T> = T | undefined;
  type Case<T extends { kind: string }> = T extends unknown ? { tag: T["kind"]; val: Omit<T, "kind"> } : never;

  type FileRead = Case<import("./files.js").FileRead>;

  const files: {
    readFile(path: string, offset: Option<number>, limit: Option<number>): Result<FileRead>;
    writeFile(path: string, contents: string): Result<number>;
    editFile(path: string, oldString: string, newString: string): Result;
    listDir(path: Option<string>): Result<import("./files.js").DirEntry[]>;
    tree(path: Option<string>, depth: Option<number>): Result<string>;
    search(query: string, path: Option<string>, limit: Option<number>): Result<import("./files.js").SearchMatch[]>;
  };

  const shell: {
    shell(command: string, timeoutSecs: Option<number>): Result<import("./shell.js").ShellResult>;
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

  const session: {
    finish(summary: string): Result;
    approve(): Result;
    requestChanges(items: string[]): Result;
  };
}
