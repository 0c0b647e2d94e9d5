#!/usr/bin/env node
import * as gg from "gg";

console.log("shapes ran");

/** A row of cells. */
export class Row {
  #secret = 1;
  cells = ["a"];

  width(pad = 0) {
    return this.cells.length + pad + this.#secret;
  }
}

/**
 * Splits a line.
 *
 * @param {string} line
 * @param {{ into: Row }} [options]
 * @returns {Row[]}
 */
export function split(line, options) {
  return line ? [options?.into ?? new Row()] : [];
}

/** Reads a file. */
export const read = (path) => gg.files.readFile(path);

/** Waits. */
async function inner(ms = 1) {
  return ms;
}

export { inner as wait };

export const { low, high } = { low: 1, high: 2 };

export const limit = 3;

export function loose(value) {
  let result = 1;
  result = "not a number";
  return value.missing.length + result;
}

export default function (count = 2) {
  return count;
}
