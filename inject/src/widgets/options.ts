// The options in a popup or a list: by their roles, or else by how their text is laid out.

import { attribute, closest, contains, flatParent } from "../page/tree";
import { isDisabled } from "../read/states";
import { descendants, onSameRow, type Piece, piecesIn, rectOf, seenWithin } from "./on-screen";
import { click, type Step } from "./steps";

const OPTION = "[role=option],[role^=menuitem],[role=treeitem]";
export const LIST = "[role=listbox],[role=menu],[role=menubar],[role=tree]";

export interface Option {
  element: Element;
  /** The box of its first text, which is safe to click. */
  label: Element;
  /** The list or column that it is in. */
  list: Element;
  role: string;
  text: string;
  /** Its text as the layout divides it, such as a name and a line under it. */
  parts: string[];
  value: string;
}

function makeOption(element: Element, pieces: Piece[]): Option {
  const parts = pieces.map((piece) => piece.text);
  const role = attribute(element, "role");
  const parent = flatParent(element) ?? element;
  return {
    element,
    label: (pieces.find((piece) => /[\p{L}\p{N}]/u.test(piece.text)) ?? pieces[0])?.element ?? element,
    list: (role && closest(parent, (box) => box.matches(LIST))) || parent,
    role,
    text: parts.join(" ") || attribute(element, "aria-label") || attribute(element, "title"),
    parts,
    value: attribute(element, "data-value") || attribute(element, "value"),
  };
}

function ownPieces(element: Element): Piece[] {
  const isTreeItem = element.matches("[role=treeitem]");
  // A tree may wrap each of its items around an option.
  const nested = isTreeItem ? "[role=treeitem],[role=group]" : `${OPTION},${LIST}`;
  return piecesIn(element, (part) => part.matches(nested));
}

export function optionsByRole(root: Element): Option[] {
  const isWrapped = (element: Element): boolean =>
    element.matches("[role=option]") && !!element.parentElement?.closest("[role=treeitem]");
  return seenWithin(root)
    .filter((element) => element.matches(OPTION) && !isWrapped(element) && rectOf(element).height > 1)
    .map((element) => makeOption(element, ownPieces(element)))
    .filter((option) => option.text);
}

/** Each row of text is taken for an option. */
export function optionsByLayout(root: Element): Option[] {
  const rows = Map.groupBy(piecesIn(root), (piece) => rowAround(piece.element, root));
  return [...rows].map(([row, pieces]) => makeOption(row, pieces));
}

function rowAround(text: Element, root: Element): Element {
  const line = rectOf(text);
  let row = text;
  for (let outer = flatParent(row); outer && row !== root; outer = flatParent(row)) {
    const isOneRow = [...outer.children].every((part) => rectOf(part).height === 0 || onSameRow(rectOf(part), line));
    if (!isOneRow || rectOf(outer).height > line.height * 3) break;
    row = outer;
  }
  return row;
}

function tickBoxOf({ element }: Option): Element | undefined {
  const own = descendants(element, (part) => !part.matches(OPTION));
  return own.find((part) => part.matches("input[type=checkbox],[role=checkbox]"));
}

export function hasTick(option: Option): boolean {
  return !!tickBoxOf(option) || option.element.hasAttribute("aria-checked");
}

/** Whether an option says that it is chosen. Undefined if it does not tell. */
export function isMarked(option: Option): boolean | undefined {
  const box = tickBoxOf(option);
  if (box) return box.matches(":checked,[aria-checked=true]");
  const marks = ["aria-selected", "aria-checked"].map((name) => option.element.getAttribute(name));
  return marks.every((mark) => mark === null) ? undefined : marks.includes("true");
}

export function takesSeveral(options: Option[]): boolean {
  const [first] = options;
  if (!first || first.role.startsWith("menuitem")) return false;
  const marked = options.filter(isMarked).length;
  return first.list.ariaMultiSelectable === "true" || !!tickBoxOf(first) || marked > 1;
}

export function isOff(option: Option): boolean {
  return isDisabled(option.element) || getComputedStyle(option.label).cursor === "not-allowed";
}

export function clickOption(option: Option, owner: string): Step {
  const { element, label, text } = option;
  const drawn = element.textContent;
  const accepts = (hit: Element | null): boolean => {
    const button = closest(hit, (part) => part === element || part.matches("button,[role=button]"));
    // A long list reuses its rows, and a row may have buttons of its own.
    return contains(element, hit) && contains(button as Element, label) && element.textContent === drawn;
  };
  const box = option.role === "treeitem" ? tickBoxOf(option) : undefined;
  const name = `The option "${text}" of ${owner}`;
  return box ? click(box, name) : click(label, name, accepts);
}
