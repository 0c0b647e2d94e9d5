import { UsageError } from "./errors.js";

type Issue = { readonly message: string; readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined };
type Verdict<Output> = { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly Issue[] };
type Convert = (options: { readonly target: "draft-2020-12" }) => Record<string, unknown>;

/** A Standard Schema that can also write its JSON Schema, as those of Zod and ArkType can. */
export interface Schema<Input = unknown, Output = Input> {
  readonly "~standard": {
    readonly types?: { readonly input: Input; readonly output: Output } | undefined;
    readonly validate: (value: unknown) => Verdict<Output> | Promise<Verdict<Output>>;
    readonly jsonSchema: { readonly input: Convert; readonly output: Convert };
  };
}

export interface ToolContext {
  /** Aborts once the program no longer waits: the call timed out, or the program ended. */
  signal: AbortSignal;
}

/** A function that programs can call. What it throws is raised in the program. */
export interface Tool<Input = unknown, Output = unknown> {
  description?: string;
  /** An object of its arguments. Without it the tool takes none. */
  input?: Schema<unknown, Input>;
  /** Without it the result is any JSON value. */
  output?: Schema<Output, unknown>;
  execute(input: Input, context: ToolContext): NoInfer<Output> | PromiseLike<NoInfer<Output>>;
}

/** Gives `execute` the types of the schemas. */
export function tool<Input, Output>(definition: Tool<Input, Output>): Tool<Input, Output> {
  return definition;
}

export const about: unique symbol = Symbol("library");

/** Tools by name, which programs import as one module. */
export interface Library {
  readonly [name: string]: Tool;
  readonly [about]?: { description?: string; timeoutMs?: number };
}

/** Says what a library is for, and how long one call may take: by default, a minute. */
export function library(tools: Library, options: { description?: string; timeoutMs?: number }): Library {
  return { ...tools, [about]: options };
}

/** @internal */
export function declare(name: string, tools: Library): object {
  const { description, timeoutMs } = tools[about] ?? {};
  return { name, description, timeoutSecs: (timeoutMs ?? 0) / 1000, tools: Object.entries(tools).map(declareTool) };
}

function declareTool([name, tool]: [string, Tool]): object {
  if (typeof tool?.execute !== "function") throw new UsageError(`the tool ${name} needs an execute function`);
  const convert = (side: "input" | "output") => {
    const standard = tool[side]?.["~standard"];
    if (tool[side] && !standard?.jsonSchema) {
      throw new UsageError(`the ${side} of the tool ${name} must be a Standard Schema with JSON Schema, as in Zod 4.2 and later`);
    }
    try {
      return standard?.jsonSchema[side]({ target: "draft-2020-12" });
    } catch (cause) {
      throw new UsageError(`the ${side} of the tool ${name} has no JSON Schema: ${cause}`, { cause });
    }
  };
  return { name, description: tool.description, inputSchema: convert("input"), outputSchema: convert("output") ?? {} };
}

/** @internal */
export async function call(tool: Tool, input: unknown, context: ToolContext): Promise<unknown> {
  return validate(tool.output, await tool.execute(await validate(tool.input, input, "arguments"), context), "result");
}

async function validate(schema: Schema | undefined, value: unknown, what: string): Promise<unknown> {
  const verdict = (await schema?.["~standard"].validate(value)) ?? { value };
  if (!verdict.issues) return verdict.value;
  const place = ({ path = [] }: Issue) => [what, ...path.map((step) => String(typeof step === "object" ? step.key : step))].join(".");
  throw new TypeError(verdict.issues.map((issue) => `${place(issue)}: ${issue.message}`).join("; "));
}
