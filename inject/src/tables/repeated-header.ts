// A footer, a pinned copy or a row between the records that only says the header again.

import { squeeze, words } from "../page/text";
import { cellsIn, type Row, stripOf } from "./rows";

/** Whether most of the headings come again in a row, each in its own column, and nothing else does. */
export function repeatsHeader(row: Row, header: Row[]): boolean {
  const piece = row.pieces[0] as Element;
  const cells = cellsWithText(piece);
  // A row of headings with no text holds filters, or only draws a line.
  if (cells.length === 0) return header.length > 0 && !piece.querySelector("td,[role=cell],[role=gridcell]");
  return header
    .flatMap(({ pieces }) => pieces.map(cellsWithText))
    .some(
      (headings) =>
        cells.length * 2 > headings.length && cells.every((cell) => headings.some((heading) => echoes(cell, heading))),
    );
}

function cellsWithText(row: Element): Element[] {
  const cells = cellsIn(row);
  return (cells.length > 1 ? cells : stripOf(row)).filter((cell) => cell.textContent?.trim());
}

/** The header may have more words, such as those that tell how it is sorted. */
function echoes(cell: Element, heading: Element): boolean {
  const [own, above] = [cell.getBoundingClientRect(), heading.getBoundingClientRect()];
  if (own.right <= above.left + 1 || own.left >= above.right - 1) return false;
  const [text, headingText] = [squeeze(cell.textContent ?? ""), squeeze(heading.textContent ?? "")];
  const known = new Set(words(headingText));
  return text === headingText || (words(text).length > 0 && words(text).every((word) => known.has(word)));
}
