/** What became of one program. It also has the other fields that `gg exec --json` prints. */
export interface Result {
  ok: boolean;
  /** The last lines that it printed. */
  logs: string[];
  views: View[];
  error?: string;
  /** The kind of failure, which is named the same way in every language. */
  errorType?: string;
  /** The failure's place in the program, or in a module that it imported. */
  location?: { file: string; line: number; column?: number };
  /** All of the result, as a model should read it. */
  text: string;
  /** Whether the program ended its session, with a `summary`. */
  finished: boolean;
  summary?: string;
  durationMs: number;
}

/** Something that a program chose to show. */
export interface View {
  kind: "text" | "file" | "docs" | "search";
  label: string;
  body: string;
  /** A picture, in base64. */
  image?: { mediaType: string; data: string };
}

/** A module, a function or a type. `readDocs` takes its key. */
export interface DocsHit {
  key: string;
  kind: "module" | "function" | "type";
  module: string;
  name: string;
  summary: string;
  signature: string;
}

/** One page of a search's hits, best first. */
export interface DocsPage {
  total: number;
  hits: DocsHit[];
  /** The page, as a model should read it. */
  text: string;
}

/** A call that waits for a yes or a no. */
export interface ApprovalRequest {
  capability: string;
  operation: string;
  arguments: Record<string, string>;
}
