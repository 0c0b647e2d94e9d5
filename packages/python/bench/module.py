"""Small tables of text."""

from dataclasses import dataclass

import gg


@dataclass
class Table:
    """Rows of text under named columns."""

    columns: list[str]
    rows: list[list[str]]


def split(line: str) -> list[str]:
    """Splits one line at its commas, except those between double quotes."""
    cells = [""]
    quoted = False
    for character in line:
        if character == '"':
            quoted = not quoted
        elif character == "," and not quoted:
            cells.append("")
        else:
            cells[-1] += character
    return cells


def parse(text: str) -> Table:
    """Reads a table whose first line names its columns."""
    columns, *rows = (split(line) for line in text.splitlines())
    for row in rows:
        if len(row) != len(columns):
            raise ValueError(f"a row has {len(row)} cells")
    return Table(columns, rows)


def position(table: Table, column: str) -> int:
    """Finds a column by its name."""
    if column not in table.columns:
        raise KeyError(f"there is no column {column}")
    return table.columns.index(column)


def where(table: Table, column: str, value: str) -> Table:
    """Keeps the rows that have a value in a column."""
    at = position(table, column)
    return Table(table.columns, [row for row in table.rows if row[at] == value])


def select(table: Table, columns: list[str]) -> Table:
    """Keeps some columns, in the order given."""
    places = [position(table, column) for column in columns]
    return Table(columns, [[row[at] for at in places] for row in table.rows])


def totals(table: Table, by: str, column: str) -> Table:
    """Adds up one column for each value of another."""
    group, amount = position(table, by), position(table, column)
    sums: dict[str, int] = {}
    for row in table.rows:
        sums[row[group]] = sums.get(row[group], 0) + int(row[amount])
    return Table([by, column], [[name, str(sums[name])] for name in sorted(sums)])


def render(table: Table) -> str:
    """Writes a table with its columns lined up."""
    lines = [table.columns, *table.rows]
    widths = [max(len(line[i]) for line in lines) for i in range(len(table.columns))]
    return "\n".join("  ".join(map(str.ljust, line, widths, strict=True)) for line in lines)


def show(table: Table) -> None:
    """Opens a view of a table."""
    gg.views.open_text("TITLE", render(table))
