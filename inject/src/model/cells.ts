// A line as the pieces of text that a person reads in it.

import { attributeOf, type Entity, isEntity, isField, type Line } from "./parts";

const SEPARATOR = " | ";
// The server prints a longer address only to tell two links apart, and such addresses often hold a changing token.
const PRINTED_HREF = 32;

/** What a control says of itself. */
export function wholeLabel(entity: Entity): string {
  const href = entity.href.length <= PRINTED_HREF ? entity.href : "";
  return [entity.marked ?? entity.label, attributeOf(entity, "text"), href].filter(Boolean).join(" ");
}

function cellOf(entity: Entity): string {
  const value = isField(entity) ? attributeOf(entity, "val") + (attributeOf(entity, "checked") && "☑") : "";
  return [entity.marked ?? entity.label, attributeOf(entity, "text"), value].filter(Boolean).join(" ");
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
    if (isEntity(part)) return [cellOf(part)];
    const pieces = part.split(SEPARATOR).map((piece) => piece.trim());
    // An empty cell between two others counts, or an amount could change columns unnoticed.
    return pieces.filter((piece, i) => piece !== "" || (i > 0 && i < pieces.length - 1));
  });
}
