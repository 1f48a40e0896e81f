// Steers a held item to its place, by watching where the list makes room for it.

import { closest, flatParent } from "../../page/tree";
import type { Point } from "../../protocol";
import { onSameRow, rectOf } from "../../widgets/on-screen";
import { childrenLike, inReadingOrder } from "./items";

// How far into an item the pointer goes. The middle is passed, since some lists wait for that.
const EDGE = 0.15;
const PAST_MIDDLE = 0.56;
// Lists scroll by themselves while the pointer is this near their ends.
const SCROLL_ZONE = 0.22;

/** Where an item lies along its list, from the start of the list's content. */
interface Span {
  start: number;
  end: number;
}

export class Landing {
  private readonly list: Element;
  /** The list's items but for the one that is held. */
  private readonly others: Element[];
  private readonly runs: "down" | "across" | "wraps";
  private readonly home: Span[];
  /** Among the others, where the held item came from, and where it is to go. */
  private readonly from: number;
  private readonly wanted: number | undefined;
  private readonly room: number;
  /** The point that is aimed at, from the corner of the list's content. */
  private aim: Point;
  private readonly slot: Point | undefined;
  private stride: number;
  private lastPush = 0;
  private hasShifted = false;

  /** Made before the drag, while all is at rest. `held` is unknown if it is in another frame. */
  constructor(
    private readonly held: Element | undefined,
    private readonly target: Element,
    position: string,
  ) {
    this.list = flatParent(target) ?? target;
    const all = inReadingOrder(childrenLike(this.list, target));
    this.others = all.filter((item) => item !== held);
    this.runs = directionOf(all, this.list);
    this.home = this.others.map((item) => this.spanOf(item));
    const [own, at] = [held ? all.indexOf(held) : -1, this.others.indexOf(target)];
    this.from = own < 0 ? this.others.length : own;
    const isForward = own >= 0 && own <= at;
    const takesItsPlace = own < 0 ? undefined : at + Number(isForward);
    this.wanted = { before: at, after: at + 1 }[position] ?? takesItsPlace;
    const { start, end } = this.spanOf(held ?? target);
    this.room = end - start;
    const share = { before: EDGE, after: 1 - EDGE }[position] ?? (isForward ? PAST_MIDDLE : 1 - PAST_MIDDLE);
    this.aim = this.pointIn(target, share);
    const span = this.spanOf(target);
    this.stride = Math.min(this.room, span.end - span.start) / 2;
    // In a grid the items do not part along one line, so the place is that of the last one to give way.
    const last = this.wanted === undefined ? undefined : this.others[this.wanted - Number(this.wanted > own)];
    this.slot = own >= 0 && last && this.runs === "wraps" ? this.pointIn(last, 0.5) : undefined;
  }

  get isInPlace(): boolean {
    return this.wanted === this.from && !!this.held && flatParent(this.held) === this.list;
  }

  get point(): Point {
    const origin = this.origin();
    return { x: origin.x + this.aim.x, y: origin.y + this.aim.y };
  }

  /** Scrolls the place well into view. */
  reveal(): void {
    revealPoint(this.list, () => this.point);
  }

  /** Looks at the list with the pointer at rest, and reports whether the aim had to change. */
  correct(): boolean {
    const { wanted, slot, others, home } = this;
    if (wanted === undefined || others.some((item) => !item.isConnected)) return false;
    const spans = others.map((item) => this.spanOf(item));
    this.hasShifted ||= spans.some((span, i) => Math.abs(span.start - (home[i] as Span).start) > this.room / 2);
    if (!this.hasShifted) return false;
    if (this.runs === "wraps") {
      const isNew = !!slot && this.aim !== slot;
      this.aim = slot ?? this.aim;
      return isNew;
    }
    const gap = this.gapIn(spans);
    if (gap === undefined || gap === wanted) return false;
    const push = Math.sign(wanted - gap);
    if (push === -this.lastPush) this.stride /= 2;
    this.lastPush = push;
    const step = push * this.stride * (this.isReversed ? -1 : 1);
    const { x, y } = this.aim;
    this.aim = this.runs === "down" ? { x, y: y + step } : { x: x + step, y };
    return true;
  }

  /** How many items lie before the room that the list has made. Undefined if it made none. */
  private gapIn(spans: Span[]): number | undefined {
    // An item after the gap is where it was, if it came after the held one, and otherwise one place on.
    const isAfterGap = (span: Span, i: number): boolean => {
      const moved = span.start - (this.home[i] as Span).start;
      return i >= this.from ? moved > -this.room / 2 : moved > this.room / 2;
    };
    const after = spans.map(isAfterGap);
    const gap = after.includes(true) ? after.indexOf(true) : spans.length;
    return after.slice(gap).every(Boolean) ? gap : undefined;
  }

  private get isReversed(): boolean {
    return this.runs !== "down" && getComputedStyle(this.list).direction === "rtl";
  }

  private origin(): Point {
    const box = rectOf(this.list);
    return { x: box.left - this.list.scrollLeft, y: box.top - this.list.scrollTop };
  }

  private spanOf(item: Element): Span {
    const [box, origin] = [rectOf(item), this.origin()];
    if (this.runs === "down") return { start: box.top - origin.y, end: box.bottom - origin.y };
    if (this.isReversed) return { start: origin.x - box.right, end: origin.x - box.left };
    return { start: box.left - origin.x, end: box.right - origin.x };
  }

  private pointIn(item: Element, share: number): Point {
    const [box, origin] = [rectOf(item), this.origin()];
    const along = this.isReversed ? 1 - share : share;
    const [x, y] = this.runs === "down" ? [0.5, along] : [along, 0.5];
    return { x: box.left - origin.x + box.width * x, y: box.top - origin.y + box.height * y };
  }

  /** Keeps the pointer over the same part of the item as where it took hold, so that the item stays in its lane. */
  keepLane(grip: Element): void {
    if (!this.held) return;
    const [part, whole, lane] = [rectOf(grip), rectOf(this.held), rectOf(this.target)];
    if (this.runs !== "down" || whole.width === 0) return;
    const share = Math.min(0.95, Math.max(0.05, (part.left + part.width / 2 - whole.left) / whole.width));
    this.aim.x = lane.left - this.origin().x + lane.width * share;
  }
}

function directionOf(items: Element[], list: Element): "down" | "across" | "wraps" {
  const boxes = items.map(rectOf);
  const beside = boxes.slice(1).filter((box, i) => onSameRow(box, boxes[i] as DOMRect)).length;
  const style = getComputedStyle(list);
  if (boxes.length < 2) return style.display.endsWith("flex") && style.flexDirection === "row" ? "across" : "down";
  if (beside === 0) return "down";
  return beside === boxes.length - 1 ? "across" : "wraps";
}

/** Scrolls each box around an element until a point of it is clear of that box's ends. */
export function revealPoint(element: Element, point: () => Point): void {
  const excess = (at: number, start: number, size: number): number =>
    Math.abs(at - start - size / 2) > size * (0.5 - SCROLL_ZONE) ? at - start - size / 2 : 0;
  const centre = (scroller: Element | Window, box: DOMRect): void => {
    const { x, y } = point();
    scroller.scrollBy({
      left: excess(x, box.left, box.width),
      top: excess(y, box.top, box.height),
      behavior: "instant",
    });
  };
  closest(element, (box) => {
    if (box !== document.documentElement && /auto|scroll/.test(getComputedStyle(box).overflow))
      centre(box, rectOf(box));
    return false;
  });
  const isFixed = closest(element, (box) => getComputedStyle(box).position === "fixed");
  if (!isFixed) centre(window, new DOMRect(0, 0, innerWidth, innerHeight));
}
