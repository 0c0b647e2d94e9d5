#!/usr/bin/env node
import * as gg from "gg";

declare global {
  var counter: number;
}

interface Hidden {
  size: number;
}

export enum Side {
  Left,
}

/** A row of cells. */
export class Row {
  private secret = 1;

  width(pad = 0): number {
    return pad + this.secret;
  }
}

/** Splits a line. */
export function split(line: string): Row[];
/** Splits by size. */
export function split(line: Hidden, side: Side): Row[];
export function split(line: string | Hidden): Row[] {
  return line ? [new Row()] : [];
}

/** Reads a file. */
export const read = (path: string) => gg.files.readFile(path);

/** Waits. */
async function inner(ms = 1) {
  return ms;
}

export { inner as wait };

export const limit = 3;

export default (count = 2) => count;
