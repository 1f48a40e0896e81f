// Whether a list or grid draws only a window of its rows. It says so in ARIA, or keeps blank space for the rest.

import { attribute, flatParent } from "../page/tree";
import { declaredSize } from "./rows";

const MIN_ROWS = 3;
const MAX_DRAWN = 2000;
const MAX_WRAPPERS = 4;
const MAX_SIBLINGS = 6;
// A script that lays out rows writes their sizes inline. Looking for that first spares ordinary lists all measuring.
const INLINE_SIZE = /(?:^|[^-]|padding-|min-)(?:height|top|bottom|padding|translate)[^;]*\d\d(?:\.\d+)?(?:e\+\d+)?px/;

interface Span {
  top: number;
  bottom: number;
}

/** The pixels kept for rows that are not drawn. */
export interface Blank {
  above: number;
  below: number;
}

/** The number of rows that a list has in all, 0 if it does not say, or nothing if it draws them all. */
export function undrawnList(container: Element): number | undefined {
  const count = container.childElementCount;
  if (count < MIN_ROWS || count > MAX_DRAWN) return undefined;
  const size = declaredSize(container.children[1] as Element, "aria-setsize");
  if (size < 0 || (size > count && size > drawnOfSet(container))) return Math.max(0, size);
  return blankAround(container) ? 0 : undefined;
}

/** A set may be spread over groups. */
function drawnOfSet(container: Element): number {
  const set = container.closest("[role=listbox],[role=tree],[role=menu],[role=feed]") ?? container;
  return set.querySelectorAll("[aria-setsize]").length;
}

export function blankAround(container: Element): Blank | undefined {
  if (container.childElementCount > MAX_DRAWN) return undefined;
  const wrappers = wrappersOf(container);
  const ends = wrappers.flatMap((wrapper) => [wrapper.firstElementChild, wrapper.lastElementChild]);
  const spacers = ends.filter(isSpacer);
  const sizers = [...wrappers.filter(hasInlineSize), ...spacers];
  const rows = sizers.length > 0 ? [...container.children].filter((row) => row.textContent?.trim()) : [];
  const sample = rows[1];
  if (!sample || rows.length < MIN_ROWS || sample.localName === "p") return undefined;
  const reserved = union(sizers.map((sizer) => sizer.getBoundingClientRect()));
  const port = verticalPortOf(container);
  const portHeight = port?.clientHeight ?? innerHeight;
  if (heightOf(reserved) <= portHeight && spacers.length === 0) return undefined;
  const placed = [sample, ...wrappers.slice(0, 2)].some(isPlacedByScript);
  if (!placed && spacers.length === 0) return undefined;
  // Rows that wait to be used again are parked far above.
  const boxes = rows.map((row) => row.getBoundingClientRect()).filter((box) => box.bottom > reserved.top - 5000);
  const drawn = union(boxes);
  const filled = boxes.reduce((sum, box) => sum + box.height, 0);
  if (filled < heightOf(drawn) * 0.6 || filled === 0) return undefined;
  const blank = lessNeighbours(
    { above: drawn.top - reserved.top, below: reserved.bottom - drawn.bottom },
    wrappers,
    reserved,
  );
  const rowHeight = Math.min(filled / boxes.length, portHeight);
  const fillsPort = heightOf(drawn) >= portHeight * 0.8 || (placed && blank.below > portHeight * 2);
  return fillsPort && blank.above + blank.below >= rowHeight * 0.75 ? blank : undefined;
}

/** The container and the elements around it that hold little else. */
function wrappersOf(container: Element): Element[] {
  const wrappers = [container];
  for (let outer = flatParent(container); outer && wrappers.length <= MAX_WRAPPERS; outer = flatParent(outer)) {
    if (outer.childElementCount > MAX_SIBLINGS || outer.localName === "body") break;
    wrappers.push(outer);
  }
  return wrappers;
}

/** A header or footer that shares the reserved space is no blank. */
function lessNeighbours(blank: Blank, wrappers: Element[], reserved: Span): Blank {
  let { above, below } = blank;
  wrappers.slice(1).forEach((wrapper, i) => {
    let passed = false;
    for (const child of wrapper.children) {
      passed ||= child === wrappers[i];
      if (child === wrappers[i] || !child.textContent?.trim()) continue;
      const box = child.getBoundingClientRect();
      if (box.bottom <= reserved.top + 1 || box.top >= reserved.bottom - 1) continue;
      if (passed) below -= box.height;
      else above -= box.height;
    }
  });
  return { above: Math.max(0, above), below: Math.max(0, below) };
}

function hasInlineSize(element: Element): boolean {
  return INLINE_SIZE.test(attribute(element, "style"));
}

function isSpacer(element: Element | null): element is Element {
  if (!element || element.childElementCount > 1) return false;
  const inner = element.firstElementChild;
  const sized = hasInlineSize(element) || (element.localName === "tr" && inner !== null && hasInlineSize(inner));
  return sized && /^(div|tr|li|span|tbody)$/.test(element.localName) && !element.textContent && !inner?.firstChild;
}

function isPlacedByScript(element: Element): boolean {
  const inline = attribute(element, "style");
  return /translate|padding|(?:^|[; ])top:/.test(inline) || getComputedStyle(element).position === "absolute";
}

/** The nearest box that clips an element and has more to show. Without one, the page itself scrolls. */
export function verticalPortOf(element: Element): Element | undefined {
  for (let box: Element | null = element; box && box !== document.documentElement; box = flatParent(box)) {
    const excess = box.scrollHeight - box.clientHeight;
    if (excess <= 1 || box.clientHeight === 0) continue;
    const { overflowY } = getComputedStyle(box);
    // A box that a script scrolls hides far more than one that only crops.
    const scrolls = /auto|scroll/.test(overflowY) || (overflowY === "hidden" && excess > 40);
    if (scrolls && (box !== document.body || getComputedStyle(document.documentElement).overflowY !== "visible"))
      return box;
  }
  return undefined;
}

function union(spans: Span[]): Span {
  const present = spans.filter((span) => span.bottom > span.top);
  return { top: Math.min(...present.map(({ top }) => top)), bottom: Math.max(...present.map(({ bottom }) => bottom)) };
}

function heightOf({ top, bottom }: Span): number {
  return Math.max(0, bottom - top);
}
