// Calls a server's tools for the modules that gg generates. It is "gg:tools", and is neither in "gg" nor catalogued.
import { tools as host } from "gg-internal:host";
import { check, describe, Mismatch, mismatch } from "./arguments.js";
import { exactly, parseExactly } from "./integers.js";
import { begin } from "./pending.js";
import { unwrap } from "./results.js";

type Field = [key: string, shape: Shape, required: boolean];
type Concrete =
  | { kind: "string" | "integer" | "number" | "boolean" | "null" }
  | { kind: "list"; of: Shape }
  | { kind: "map"; of: Shape }
  | { kind: "enum"; members: string[] }
  | RecordShape;
type RecordShape = { kind: "record"; fields: Field[]; open?: boolean };
type Shape = Concrete | { kind: "json" } | { kind: "union"; options: Shape[] } | { kind: "named"; name: string };

/** What go/internal/arms/javascript/manifest.go writes of a server. */
interface Manifest {
  server: string;
  tools: { name: string; takes: Shape; structured: boolean }[];
  types: Record<string, Shape>;
}

const nouns = { string: "a string", integer: "a whole number", number: "a number", boolean: "a boolean", null: "null" };
const json: Shape = { kind: "json" };
const jsonKinds: Concrete[] = [
  { kind: "string" },
  { kind: "number" },
  { kind: "boolean" },
  { kind: "null" },
  { kind: "list", of: json },
  { kind: "map", of: json },
];

/** Whether a value is of the right kind, whatever it holds. */
function resembles(value: unknown, shape: Concrete): boolean {
  switch (shape.kind) {
    case "string":
    case "enum":
      return typeof value === "string";
    case "integer":
      return Number.isInteger(value) || typeof value === "bigint";
    case "number":
      return Number.isFinite(value) || typeof value === "bigint";
    case "boolean":
      return typeof value === "boolean";
    case "null":
      return value === null;
    case "list":
      return Array.isArray(value);
    default:
      return describe(value) === "an object";
  }
}

function noun(shape: Concrete): string {
  if (shape.kind === "enum") return `one of ${shape.members.map((member) => JSON.stringify(member)).join(", ")}`;
  if (shape.kind === "record") return `an object such as { ${shape.fields.map(([key]) => key).join(", ")} }`;
  return shape.kind === "list" ? "an array" : shape.kind === "map" ? "a plain object" : nouns[shape.kind];
}

function member(name: string, key: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `${name}.${key}` : `${name}[${JSON.stringify(key)}]`;
}

/** Checks values against the shapes of one server, and returns them as plain JSON data. */
class Lowering {
  constructor(readonly types: Manifest["types"]) {}

  options(shape: Shape): Concrete[] {
    if (shape.kind === "json") return jsonKinds;
    if (shape.kind === "named") return this.options(this.types[shape.name] as Shape);
    return shape.kind === "union" ? shape.options.flatMap((option) => this.options(option)) : [shape];
  }

  /** `name` is the path to the value from the argument. */
  lower(given: unknown, shape: Shape, name: string): unknown {
    const value = given instanceof Date ? given.toJSON() : given;
    const options = this.options(shape);
    const problems: string[] = [];
    for (const option of options) {
      try {
        if (resembles(value, option)) return this.lowerAs(value, option, name);
      } catch (error) {
        if (!(error instanceof Mismatch)) throw error;
        problems.push(error.message);
      }
    }
    if (problems.length > 0) throw new Mismatch(problems.join("; or "));
    throw mismatch(name, shape.kind === "json" ? "a JSON value" : options.map(noun).join(" or "), value);
  }

  lowerAs(value: unknown, shape: Concrete, name: string): unknown {
    if (shape.kind === "enum" && !shape.members.includes(value as string)) {
      throw new Mismatch(`${name} must be ${noun(shape)}, not ${JSON.stringify(value)}`);
    }
    if (shape.kind === "integer" && typeof value === "number" && !Number.isSafeInteger(value)) {
      throw new Mismatch(`${name} is beyond 2^53, so as a number it may have been rounded; write it as a bigint`);
    }
    if (typeof value === "bigint") return exactly(value);
    if (shape.kind === "list") return Array.from(value as unknown[], (item, i) => this.lower(item, shape.of, `${name}[${i}]`));
    if (shape.kind !== "map" && shape.kind !== "record") return value;
    const entries = Object.entries(value as object).filter(([, item]) => item !== undefined);
    const shapeOf = shape.kind === "map" ? () => shape.of : fieldShapes(shape, entries, name);
    return Object.fromEntries(entries.map(([key, item]) => [key, this.lower(item, shapeOf(key), member(name, key))]));
  }
}

/** Checks that the keys are those of a record, and returns the way from each to its shape. */
function fieldShapes({ fields, open }: RecordShape, entries: [string, unknown][], name: string): (key: string) => Shape {
  const shapes = new Map(fields.map(([key, shape]) => [key, shape]));
  const given = new Set(entries.map(([key]) => key));
  for (const key of given) {
    if (open || shapes.has(key)) continue;
    const known = fields.length > 0 ? `its keys are ${[...shapes.keys()].join(", ")}` : "it has no keys";
    throw new Mismatch(`${name} cannot have the key ${JSON.stringify(key)}; ${known}`);
  }
  const missing = fields.find(([key, , required]) => required && !given.has(key));
  if (missing) throw new Mismatch(`${member(name, missing[0])} is required`);
  return (key) => shapes.get(key) ?? json;
}

/** Calls a server's tools, each by its index in the manifest. */
export interface Connection {
  call<Result>(index: number, args: unknown): Result;
  /** Returns the form of a tool's function that returns a promise. */
  overlapping<Given extends unknown[], Result>(index: number, plain: (...given: Given) => Result): (...given: Given) => Promise<Result>;
}

/** The manifest is JSON. */
export function connect(manifest: string): Connection {
  const { server, tools, types } = JSON.parse(manifest) as Manifest;
  const lowering = new Lowering(types);
  const toolAt = (index: number) => tools[index] as Manifest["tools"][number];
  const lower = (index: number, args: unknown): string => {
    const { name, takes } = toolAt(index);
    const encode = (value: unknown, path: string): string => {
      try {
        return JSON.stringify(lowering.lower(value, takes, path));
      } catch (error) {
        if (error instanceof RangeError) throw new Mismatch(`${name}: ${path} holds itself, or is nested too deeply`);
        throw error instanceof Mismatch ? new Mismatch(`${name}: ${error.message}`) : error;
      }
    };
    return check("call", { args }, { args: encode }).args;
  };
  const lift = (index: number, text: string) => {
    const reply = parseExactly(text);
    return toolAt(index).structured ? reply.structured : reply;
  };
  return {
    call: (index, args) => lift(index, unwrap(host.call(server, toolAt(index).name, lower(index, args)))),
    overlapping:
      (index) =>
      (...[args = {}]) =>
        begin(
          () => [{ server, tool: toolAt(index).name, arguments: lower(index, args) }, undefined],
          ({ reply }) => lift(index, reply as string),
        ),
  };
}
