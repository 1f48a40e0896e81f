// The tables, grids and lists that a page has, and the one that an agent means.

import { Refused } from "../act/refusal";
import type { Model } from "../model/model";
import { attributeOf, type Entity, type Line } from "../model/parts";
import { isRecord } from "../model/subject";
import { closest, contains, flatParent, kindOf } from "../page/tree";
import { isDataTable } from "../read/tables";
import { childrenOf, ROWS, TABLES } from "./rows";
import { rowsOfTable, Source, tableAround } from "./source";

const MIN_REPEATS = 3;
// A window counts for more than the rows that it draws.
const WINDOW_WEIGHT = 1000;

export interface Candidate {
  root: Element;
  /** The elements of its records. */
  members: Element[];
  weight: number;
  /** An id by which to ask for it. */
  id: string;
  /** Set for a CSS grid of single cells, whose members are one cell of each row. */
  flatGrid?: { headed: boolean };
}

/** The entities that mark a window on a grid or list. */
function windowMarks(model: Model): Entity[] {
  return model.lines.flatMap(({ head }) => (head?.tag === "elt" && attributeOf(head, "partial") ? [head] : []));
}

/** The largest first. */
export function candidatesIn(model: Model): Candidate[] {
  const found = new Map<Element, Candidate>();
  const add = (root: Element, member: Element | undefined, id: string, weight: number): void => {
    const candidate = found.get(root) ?? { root, members: [], weight: 0, id };
    if (member) candidate.members.push(member);
    candidate.weight += weight;
    found.set(root, candidate);
  };
  for (const line of model.lines) {
    const { element } = line.block;
    if (isRecord(line)) add(rootOfRecord(line), element, line.head?.id ?? "", line.head?.kind === "header" ? 0.1 : 1);
    else if (line.head && isCardLink(line.head))
      add(flatParent(line.head.element) ?? element, line.head.element, line.head.id, 0.9);
    const grid = line.inFlatGrid && found.get(rootOfRecord(line));
    if (grid) grid.flatGrid ??= { headed: line.head?.kind === "header" };
  }
  for (const { element, id } of windowMarks(model)) add(rootOfRows(element), undefined, id, WINDOW_WEIGHT);
  // Rows that are too long to be one line of a state are no records of the model.
  for (const table of model.query(TABLES)) {
    const root = tableAround(table) ?? table;
    if (!found.has(root) && isDataTable(table) && table.checkVisibility()) add(root, undefined, "", 0.5);
  }
  const isLoneLink = ({ members, weight }: Candidate): boolean => members[0]?.localName === "a" && weight < 1.5;
  return [...found.values()].filter((candidate) => !isLoneLink(candidate)).sort((a, b) => b.weight - a.weight);
}

export function sourceFor(candidates: Candidate[], named: Element | undefined): Source {
  const found = named ? meantBy(named, candidates) : candidates[0];
  if (found) return sourceOf(found);
  const list = named && plainListAt(named);
  if (list) return sourceOf({ root: list, members: [], weight: 0, id: "" });
  throw new Refused("not_found", "There is no table, grid or repeated list there. Use read_page for text.");
}

function meantBy(named: Element, candidates: Candidate[]): Candidate | undefined {
  const table = tableAround(named);
  const holds = ({ root, members, weight, flatGrid }: Candidate): boolean =>
    root === table ||
    members.some((member) => contains(member, named)) ||
    ((weight >= WINDOW_WEIGHT || !!flatGrid) && contains(root, named));
  const found = candidates.find(holds) ?? candidates.find(({ root }) => contains(named, root));
  if (!found || found.weight >= 0.5) return found;
  // A table of nothing but a header heads the one that follows it.
  const follows = ({ root }: Candidate): boolean =>
    !!(found.root.compareDocumentPosition(root) & Node.DOCUMENT_POSITION_FOLLOWING);
  const isHeaded = (other: Candidate): boolean =>
    sourceOf(other)
      .drawn()
      .header.some((row) => contains(found.root, row.pieces[0] ?? null));
  return candidates.slice(0, 20).filter(follows).find(isHeaded) ?? found;
}

function sourceOf({ root, members, weight, flatGrid }: Candidate): Source {
  if (flatGrid) return new Source(root, { accepts: () => true, banded: false, flatGrid });
  if (root.matches(TABLES)) {
    const list = unmarkedRowsIn(root);
    return list ? new Source(list, { accepts: () => true, banded: false }) : new Source(root);
  }
  const kinds = new Set(members.map(kindOf));
  const all = kinds.size === 0 || weight >= WINDOW_WEIGHT || root.matches("ul,ol");
  const accepts = (child: Element): boolean => all || kinds.has(kindOf(child));
  const bands = members.length > 0 ? bandsAround(root) : undefined;
  return new Source(bands ?? root, { accepts, banded: bands !== undefined });
}

/** A list may call itself a grid, and what holds all of its entries a row. */
function unmarkedRowsIn(grid: Element): Element | undefined {
  if (grid.localName === "table" || rowsOfTable(grid).length > 1) return undefined;
  const holders = [grid, ...grid.querySelectorAll(":scope>*,:scope>*>*")];
  return holders.find((holder) => {
    const [first, last] = [holder.firstElementChild, holder.lastElementChild];
    const isStacked = !!first && !!last && first.getBoundingClientRect().bottom <= last.getBoundingClientRect().top + 1;
    return holder.childElementCount >= MIN_REPEATS && isStacked && kindOf(first) === kindOf(last);
  });
}

function rootOfRecord({ block }: Line): Element {
  const table = block.shape === "row" ? tableAround(block.element) : null;
  return table ?? block.parent?.element ?? block.element;
}

function rootOfRows(marked: Element): Element {
  const inner = childrenOf(marked).find((child) => child.childElementCount >= MIN_REPEATS);
  const container = marked.childElementCount < MIN_REPEATS && !marked.matches(TABLES) ? (inner ?? marked) : marked;
  const hasRoles = container.matches(TABLES) || container.querySelector(`:scope>:is(${ROWS})`);
  return (hasRoles && tableAround(container)) || container;
}

/** A card that is a link as a whole. */
function isCardLink({ tag, element }: Entity): boolean {
  return tag === "link" && element.childElementCount > 1 && (element as HTMLElement).innerText?.trim().includes("\n");
}

/** Cards may be laid out a few to a band. The element that holds the bands is then the list. */
function bandsAround(band: Element): Element | undefined {
  const outer = flatParent(band);
  const [first, second] = childrenOf(band).map((card) => card.getBoundingClientRect());
  if (!outer || !first || !second || second.top >= first.bottom - 1) return undefined;
  const bands = childrenOf(outer).filter((other) => other.textContent?.trim());
  return bands.length > 1 && bands.every((other) => kindOf(other) === kindOf(band)) ? outer : undefined;
}

/** Like children, each of which is only a line of text. */
function plainListAt(named: Element): Element | null {
  const repeats = (element: Element): boolean => {
    const children = childrenOf(element);
    return children.length >= MIN_REPEATS && new Set(children.map(kindOf)).size === 1;
  };
  let left = 3;
  const around = closest(named, (outer) => repeats(outer) || --left === 0);
  return [around, ...named.querySelectorAll(":scope>*,:scope>*>*")].find((other) => other && repeats(other)) ?? null;
}
