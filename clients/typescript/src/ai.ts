/** Tools for the Vercel AI SDK. */

import { jsonSchema, type Tool, tool } from "ai";
import type { Result } from "./results.js";
import type { Sandbox } from "./sandbox.js";

type Search = { query?: string; module?: string; offset?: number };

export type SandboxTools = {
  run_program: Tool<{ program: string }, Result>;
  search_docs: Tool<Search, string>;
  read_docs: Tool<{ key: string }, string>;
};

const maxImages = 4;

function object<Input>(properties: Record<string, { type: "string" | "integer"; description: string }>, ...required: string[]) {
  return jsonSchema<Input>({ type: "object", properties, required, additionalProperties: false });
}

/** Gives a model `run_program`, whose description holds the sandbox's guide, and `search_docs` and `read_docs`. */
export async function sandboxTools(sandbox: Sandbox): Promise<SandboxTools> {
  return {
    run_program: tool({
      description: `Run one whole program in a sandbox. The result has any error, and what the program showed.\n\n${await sandbox.guide()}`,
      inputSchema: object<{ program: string }>(
        { program: { type: "string", description: "The bare source, with no Markdown fence." } },
        "program",
      ),
      execute: ({ program }, { abortSignal }) => sandbox.run(program, { signal: abortSignal }),
      toModelOutput({ output: { text, views } }) {
        const images = views.flatMap(({ image }) => image ?? []).slice(0, maxImages);
        if (images.length === 0) return { type: "text", value: text };
        const files = images.map(({ mediaType, data }) => ({ type: "file", mediaType, data: { type: "data", data } }) as const);
        return { type: "content", value: [{ type: "text", text }, ...files] };
      },
    }),
    search_docs: tool({
      description: "Find the modules, functions and types that a program can use. With no arguments, list the modules.",
      inputSchema: object<Search>({
        query: { type: "string", description: "A few words, or part of a name." },
        module: { type: "string", description: "Keep only what is in this module." },
        offset: { type: "integer", description: "How many hits to skip." },
      }),
      execute: async ({ query, ...filters }) => (await sandbox.searchDocs(query, filters)).text,
    }),
    read_docs: tool({
      description: "Read the signature, documentation and import line of a module, a function or a type.",
      inputSchema: object<{ key: string }>({ key: { type: "string", description: "A key from search_docs, or a name." } }, "key"),
      execute: ({ key }) => sandbox.readDocs(key),
    }),
  };
}
