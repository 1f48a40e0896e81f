// Types into a cell of a grid: opens its editor as a person would, commits, and reads the cell back.

import { keeps } from "../act/keeping";
import { Refused } from "../act/refusal";
import { setWholeValue } from "../act/typing";
import { makeEntity } from "../model/parts";
import { fieldValue, inSight, smallerThan } from "../page/layout";
import { closest, contains, focusedElement, inputType } from "../page/tree";
import { roleOf, takesText } from "../read/roles";
import { isReadOnly } from "../read/states";
import { Field } from "../widgets/field";
import { chooseNative } from "../widgets/native-select";
import { click, frame, overtype, type Procedure, press, type Step, settle, until } from "../widgets/steps";
import { namedCells, rowAround } from "./cell";
import { contentOf } from "./content";
import type { Grid } from "./grid";
import { type Row, sameRows } from "./rows";

const OPENING_MS = 150;
const CLOSING_MS = 400;
const MAX_QUOTED = 300;
const NAME = "The cell";

/** With `appends`, the text goes after the cell's own. */
export function* editCell(field: Field, text: string, appends: boolean): Procedure {
  if (field.element.closest("[aria-readonly]")?.ariaReadOnly === "true")
    throw new Refused("not_editable", "The cell is read-only.");
  const place = new Place(field);
  const before = place.text() ?? "";
  const editor = yield* open(place);
  const value = appends ? fieldValue(editor) + text : text;
  try {
    yield* fill(field, editor, value);
  } catch (error) {
    yield press("Escape");
    throw error;
  }
  yield* commit(editor);
  const now = place.text();
  // The ids of rows may be made of columns that are no longer drawn.
  place.scrollBack();
  yield frame;
  if (now === undefined) {
    field.notes.push(
      "The text was committed, and its row then left the view, so it was not read back. Use find with deep.",
    );
  } else if (shows(now, value, before)) field.notes.push(`The cell now reads ${quoted(now)}.`);
  else {
    const how = now === before ? "did not take the text, and still reads" : "does not show what was typed, but";
    throw new Refused("not_editable", `The cell ${how} ${quoted(now)}. Take a snapshot to see why.`);
  }
}

/** A cell by its row and column, since a grid draws it anew, and may sort its row elsewhere. */
class Place {
  private readonly grid: Grid;
  private readonly row: Row;
  private readonly column: number | undefined;
  private readonly lead: string;
  private readonly first: Element;

  constructor({ element, live }: Field) {
    const { grid, row } = rowAround(element, live);
    if (!row) throw new Refused("stale", "The cell's row has gone. Take a snapshot.");
    [this.grid, this.row, this.first] = [grid, row, element];
    this.column = grid.columns.placeLast([row]).find((cell) => cell.element === element)?.at;
    this.lead = this.leadOf(row);
  }

  cell(): Element | undefined {
    if (this.column === undefined) return this.first.isConnected ? this.first : undefined;
    const { above, body, below } = this.grid.source.drawn();
    const alike = [...above, ...body, ...below].filter((row) => this.leadOf(row) === this.lead);
    const row = alike.length === 1 ? alike[0] : sameRows([this.row], alike)?.[0];
    return row && this.grid.columns.placeLast([row]).find(({ at }) => at === this.column)?.element;
  }

  text(): string | undefined {
    const cell = this.cell();
    return cell && contentOf(cell).text;
  }

  scrollBack(): void {
    this.grid.columns.offset = namedCells.get(this.first) ?? 0;
  }

  private leadOf(row: Row): string {
    const others = this.grid.columns
      .placeLast([row])
      .filter(({ at, element }) => at !== this.column && element.textContent);
    return others.sort((a, b) => a.at - b.at)[0]?.element.textContent ?? "";
  }
}

function* open(place: Place): Procedure<Element> {
  const ways = [
    (cell: Element): Step => click(cell, NAME),
    (cell: Element): Step => ({ ...click(cell, NAME), do: "doubleclick" }),
    // Keys are only for a grid that has put the focus on the cell.
    (cell: Element): Step => (contains(cell, focusedElement()) ? press("F2") : settle),
    (cell: Element): Step => (cell === focusedElement() ? enter() : settle),
  ];
  for (const way of ways) {
    const cell = place.cell();
    if (!cell) break;
    const box = cell.getBoundingClientRect();
    const find = (): Element | undefined => editorOf(place.cell() ?? cell, box);
    if (!find()) yield way(cell);
    yield* until(() => find() !== undefined, OPENING_MS);
    const editor = find();
    if (editor) return editor;
  }
  throw new Refused("not_editable", "The cell was clicked, but opened no editor for text. Take a snapshot to see it.");
}

/** A field in the cell, or one that lies over it and has the focus. One in a dialog is for something else. */
function editorOf(cell: Element, earlierBox: DOMRect): Element | undefined {
  const takesValue = (element: Element): boolean =>
    (takesText(element) || element.localName === "select") &&
    inSight(element) &&
    !smallerThan(element, 3) &&
    !isReadOnly(element);
  const inside = [cell, ...cell.querySelectorAll("input,textarea,select,[contenteditable]")].filter(takesValue);
  if (inside.length === 1) return inside[0];
  const focused = focusedElement();
  if (
    !focused ||
    !takesValue(focused) ||
    closest(focused, (outer) => outer.matches(":modal,[aria-modal=true]") && !contains(outer, cell))
  )
    return undefined;
  const [box, over] = [cell.isConnected ? cell.getBoundingClientRect() : earlierBox, focused.getBoundingClientRect()];
  const overlaps =
    over.left < box.right - 4 && over.right > box.left + 4 && over.top < box.bottom - 4 && over.bottom > box.top + 4;
  return overlaps ? focused : undefined;
}

function* fill({ live }: Field, editor: Element, value: string): Procedure {
  const entity = { ...makeEntity(editor, "inp", roleOf(editor), ""), id: NAME };
  if (editor.localName === "select") return yield* chooseNative(new Field(entity, live, () => undefined), [value]);
  if (/^(date|time|datetime-local|month|week|color|range)$/.test(inputType(editor))) {
    setWholeValue(entity, value);
    return yield settle;
  }
  yield* overtype(editor, NAME, value, "insert");
  if (editor.isConnected && !keeps(value, fieldValue(editor)))
    throw new Refused("not_editable", "The cell's editor did not take the text, and was closed with Escape.");
}

/** Most editors commit on Enter, and the others when they lose the focus. */
function* commit(editor: Element): Procedure {
  const isOpen = (): boolean => contains(editor, focusedElement()) && inSight(editor) && !smallerThan(editor, 3);
  if (isOpen() && editor.localName !== "select") yield enter();
  if (yield* until(() => !isOpen(), CLOSING_MS)) return yield settle;
  (editor as HTMLElement).blur();
  yield settle;
  const lingers = (): boolean =>
    editor.isConnected && editor.matches("[aria-invalid=true],:invalid") && inSight(editor);
  if (lingers()) throw new Refused("not_editable", "The cell's editor rejects the text, and is still open.");
}

/** A cell may format its value. Its old text does not count, though that may hold the new. */
function shows(now: string, value: string, before: string): boolean {
  return keeps(value, now) && (!before || !now.includes(before) || keeps(now, value));
}

/** The key itself moves the focus, so it is bound to no field. It submits no form. */
function enter(): Step {
  return { do: "enter", within: document.documentElement };
}

function quoted(text: string): string {
  if (text.length > MAX_QUOTED) return `${text.length} characters`;
  return text ? `"${text}"` : "nothing";
}
