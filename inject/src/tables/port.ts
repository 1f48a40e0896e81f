// What moves a list's rows: a box that scrolls, the page, or a handler of the wheel.

import { closest, flatParent } from "../page/tree";
import type { Row } from "./rows";
import { verticalPortOf } from "./window";

export class Port {
  readonly byWheel: boolean;
  private readonly box: Element | undefined;
  private wheeled = 0;

  constructor(row: Row | undefined, root: Element) {
    const pieces = row?.pieces ?? [root];
    const boxes = pieces.flatMap((piece) => verticalPortOf(flatParent(piece) ?? piece) ?? []);
    // Pinned columns lie in a box that only follows the one that scrolls.
    const scrolling = boxes.find((box) => /auto|scroll/.test(getComputedStyle(box).overflowY) && root.contains(box));
    const native = scrolling ?? boxes.toSorted((a, b) => Number(isHidden(a)) - Number(isHidden(b)))[0];
    const wheelBox = scrolling ? undefined : wheelBoxOf(pieces[0] as Element, native);
    this.byWheel = wheelBox !== undefined;
    this.box = wheelBox ?? native;
  }

  get offset(): number {
    return this.byWheel ? this.wheeled : this.scroller.scrollTop;
  }

  get top(): number {
    return this.box?.getBoundingClientRect().top ?? 0;
  }

  get height(): number {
    return this.box?.clientHeight ?? innerHeight;
  }

  /** Whether the box scrolls much further than its rows reach. */
  keepsRoomBeyond(rows: Row[]): boolean {
    const [first, last] = [rows[0], rows.at(-1)];
    if (!this.box || !first || !last) return false;
    const drawn = last.bottom - first.top;
    const textElsewhere = (this.box.textContent?.length ?? 0) > textLength(rows) * 1.5 + 400;
    return drawn >= this.height * 0.8 && this.box.scrollHeight > drawn * 2 + this.height && !textElsewhere;
  }

  /** Returns how far it moved. For the wheel that is only how far it was asked to. */
  scrollBy(pixels: number): number {
    const before = this.offset;
    if (!this.byWheel) this.scroller.scrollBy({ top: pixels, behavior: "instant" });
    else {
      turnWheel(this.scroller, pixels);
      this.wheeled += pixels;
    }
    return this.offset - before;
  }

  scrollTo(offset: number): void {
    if (offset !== this.offset) this.scrollBy(offset - this.offset);
  }

  private get scroller(): Element {
    return this.box ?? document.scrollingElement ?? document.documentElement;
  }
}

function textLength(rows: Row[]): number {
  return rows.flatMap((row) => row.pieces).reduce((sum, piece) => sum + (piece.textContent?.length ?? 0), 0);
}

function isHidden(box: Element): boolean {
  return getComputedStyle(box).overflowY === "hidden";
}

/** A box that crops its rows, cannot be scrolled, and takes the wheel for itself. */
function wheelBoxOf(row: Element, native: Element | undefined): Element | undefined {
  let left = 5;
  const box = closest(flatParent(row), (outer) => isHidden(outer) || outer === native || --left === 0);
  if (!box || !isHidden(box) || (box === native && box.scrollHeight > box.clientHeight * 2)) return undefined;
  const takes = (target: Element): boolean => [turnWheel(target, 1), turnWheel(target, -1)].includes(true);
  if (!takes(box)) return undefined;
  // A page that smooths all of its scrolling takes the wheel everywhere.
  return takes(native && native !== box ? native : document.body) ? undefined : box;
}

function turnWheel(target: Element, deltaY: number): boolean {
  const { x, y, width, height } = target.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2 };
  return !target.dispatchEvent(
    new WheelEvent("wheel", { deltaY, ...at, bubbles: true, cancelable: true, composed: true }),
  );
}
