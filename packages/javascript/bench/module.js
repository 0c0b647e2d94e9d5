import { views } from "gg";

/** Splits one line at its commas, except those between double quotes. */
export function split(line) {
  const cells = [""];
  let quoted = false;
  for (const character of line) {
    if (character === '"') {
      quoted = !quoted;
    } else if (character === "," && !quoted) {
      cells.push("");
    } else {
      cells[cells.length - 1] += character;
    }
  }
  return cells;
}

/** Reads a table whose first line names its columns. */
export function parse(text) {
  const [columns, ...rows] = text.trim().split("\n").map(split);
  for (const row of rows) {
    if (row.length !== columns.length) {
      throw new RangeError(`a row has ${row.length} cells`);
    }
  }
  return { columns, rows };
}

/** Finds a column by its name. */
export function position(table, column) {
  if (!table.columns.includes(column)) {
    throw new RangeError(`there is no column ${column}`);
  }
  return table.columns.indexOf(column);
}

/** Keeps the rows that have a value in a column. */
export function where(table, column, value) {
  const at = position(table, column);
  return { columns: table.columns, rows: table.rows.filter((row) => row[at] === value) };
}

/** Keeps some columns, in the order given. */
export function select(table, columns) {
  const places = columns.map((column) => position(table, column));
  return { columns, rows: table.rows.map((row) => places.map((at) => row[at])) };
}

/** Adds up one column for each value of another. */
export function totals(table, by, column) {
  const group = position(table, by);
  const amount = position(table, column);
  const sums = new Map();
  for (const row of table.rows) {
    sums.set(row[group], (sums.get(row[group]) ?? 0) + Number(row[amount]));
  }
  return { columns: [by, column], rows: [...sums].map(([name, sum]) => [name, String(sum)]) };
}

/** Writes a table with its columns lined up. */
export function render(table) {
  const lines = [table.columns, ...table.rows];
  const widths = table.columns.map((_, i) => Math.max(...lines.map((line) => line[i].length)));
  return lines.map((line) => line.map((cell, i) => cell.padEnd(widths[i])).join("  ")).join("\n");
}

/** Opens a view of a table. */
export function show(table) {
  views.openText("TITLE", render(table));
}
