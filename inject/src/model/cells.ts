// A line as the pieces of text that a person reads in it.

import { attributeOf, isField, isThing, type Line, type Thing } from "./parts";

const SEPARATOR = " | ";
// The server prints a longer address only to tell two links apart, and such addresses often hold a changing token.
const PRINTED_HREF = 32;

/** What a control says of itself. */
export function wholeLabel(thing: Thing): string {
  const href = thing.href.length <= PRINTED_HREF ? thing.href : "";
  return [thing.marked ?? thing.label, attributeOf(thing, "text"), href].filter(Boolean).join(" ");
}

function cellOf(thing: Thing): string {
  const value = isField(thing) ? attributeOf(thing, "val") + (attributeOf(thing, "checked") && "☑") : "";
  return [thing.marked ?? thing.label, attributeOf(thing, "text"), value].filter(Boolean).join(" ");
}

const known = new WeakMap<Line, string[]>();

/** The cells of a card are the same whether or not it is folded into a row. */
export function cellsIn(line: Line): string[] {
  let cells = known.get(line);
  if (!cells) {
    cells = line.parts.length > 0 ? split(line) : [line.head ? cellOf(line.head) : ""].filter(Boolean);
    known.set(line, cells);
  }
  return cells;
}

function split(line: Line): string[] {
  return line.parts.flatMap((part) => {
    if (isThing(part)) return [cellOf(part)];
    const pieces = part.split(SEPARATOR).map((piece) => piece.trim());
    // An empty cell between two others counts, or an amount could change columns unnoticed.
    return pieces.filter((piece, i) => piece !== "" || (i > 0 && i < pieces.length - 1));
  });
}
