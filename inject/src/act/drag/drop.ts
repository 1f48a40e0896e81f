// One drag, as the document of its target sees it: where to go, and what came of it.

import type { Live } from "../../model/live";
import { textOf } from "../../model/parts";
import { intersect } from "../../model/viewport";
import { closest, flatParent } from "../../page/tree";
import type { Dropped, Point, Steering } from "../../protocol";
import { descendants, rectOf } from "../../widgets/on-screen";
import { Refused } from "../refusal";
import { movingAnimations, nextFrame, remainingMs } from "../waiting";
import { areAlike, childrenLike, inReadingOrder, itemAround, itemsAround, nameOf, Remembered } from "./items";
import { Landing, revealPoint } from "./landing";

const MAX_SHIFT_MS = 600;
const NEIGHBOURS = 5;

/** The nodes of a diagram are alike, but are in no order: a drag between them draws a connector. */
function isWiring(source: Element, target: Element): boolean {
  return [source, target].every(
    (end) => end.matches("svg g:has(text) *") || getComputedStyle(end).cursor === "crosshair",
  );
}

export class Drop {
  private readonly landing: Landing | undefined;
  private readonly held: Remembered | undefined;
  private readonly beside: Remembered | undefined;
  private readonly list: Element | undefined;
  private readonly orderBefore: string[];
  private readonly textBefore: string;
  private readonly mutationsBefore: number;

  /** `source` is undefined if the drag starts at a point, or in another frame. */
  constructor(
    private readonly live: Live,
    source: Element | undefined,
    private readonly target: Element,
    private readonly position: string,
  ) {
    const isPlaced = position === "before" || position === "after";
    const pair = source && (isPlaced || !isWiring(source, target)) ? itemsAround(source, target) : undefined;
    const held = pair?.[0] ?? (source && (itemAround(source) ?? source));
    const beside = pair?.[1] ?? (isPlaced ? (itemAround(target) ?? target) : undefined);
    this.held = held && new Remembered(held);
    this.beside = beside && new Remembered(beside);
    this.list = (beside && flatParent(beside)) ?? undefined;
    this.landing = beside && new Landing(held, beside, position);
    this.orderBefore = this.items().map(nameOf);
    this.textBefore = this.pageText();
    this.mutationsBefore = live.mutations;
  }

  /** The item that is to move. */
  get item(): Element | undefined {
    return this.held?.element;
  }

  get isInPlace(): boolean {
    return this.landing?.isInPlace ?? false;
  }

  holdBy(grip: Element): void {
    this.landing?.keepLane(grip);
  }

  /** Where the target is, in view or not. */
  private get point(): Point {
    if (this.landing) return this.landing.point;
    if (!this.target.isConnected) throw new Refused("stale", "The target went away during the drag. Take a snapshot.");
    const box = rectOf(this.target);
    // A tall column is met where it shows.
    const seen = intersect(box, { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
    const part = seen.bottom - seen.top > Math.min(box.height / 2, 100) && seen.right > seen.left ? seen : box;
    return { x: (part.left + part.right) / 2, y: (part.top + part.bottom) / 2 };
  }

  /** Says where the pointer goes next. See extractor.SteerDrag for the stages. */
  async steer(stage: string): Promise<Steering> {
    if (stage === "look") return { point: this.point, again: true };
    if (stage === "reveal") {
      // The page lifts the item, and may make room for it.
      await nextFrame();
      if (this.landing) this.landing.reveal();
      else revealPoint(flatParent(this.target) ?? this.target, () => this.point);
      await nextFrame();
      return { point: this.point, again: true };
    }
    await this.untilStill();
    const again = this.landing?.correct() ?? false;
    return { point: this.point, again };
  }

  private async untilStill(): Promise<void> {
    const deadline = performance.now() + MAX_SHIFT_MS;
    const moves = (): boolean => movingAnimations(this.live.model.roots).some((one) => remainingMs(one) < MAX_SHIFT_MS);
    const places = (): string => this.items().reduce((all, item) => `${all} ${rectOf(item).x},${rectOf(item).y}`, "");
    await nextFrame();
    for (let last = ""; performance.now() < deadline; await nextFrame()) {
      const now = `at${places()}`;
      if (now === last && !moves()) return;
      last = now;
    }
  }

  outcome(): Dropped {
    const items = this.items();
    const names = items.map(nameOf);
    const at = items.indexOf(this.held?.among(items) as Element);
    const beside = items.indexOf(this.beside?.among(items) as Element);
    const isReordered = names.join("\n") !== this.orderBefore.join("\n");
    const first = Math.max(0, (at < 0 ? beside : at) - NEIGHBOURS);
    const shown = names.slice(first, first + NEIGHBOURS * 2 + 1);
    const rest = (order: string[]): string => order.filter((name) => name !== this.held?.name).join("\n");
    return {
      // A canvas may have drawn anything.
      reacted: this.live.mutations !== this.mutationsBefore || this.target.matches("canvas,:has(canvas)"),
      changed: isReordered || this.pageText() !== this.textBefore,
      order: [...(first > 0 ? ["…"] : []), ...shown, ...(first + shown.length < names.length ? ["…"] : [])],
      reordered: isReordered,
      onlyItMoved: rest(names) === rest(this.orderBefore),
      offset: at < 0 || beside < 0 ? undefined : at - beside,
      missing: !!this.held && at < 0 && beside >= 0 && this.held.element.isConnected && !isReordered,
    };
  }

  /** The two items as they are now, for a second drag. */
  ends(): [Element, Element] | undefined {
    const items = this.items();
    const [held, beside] = [this.held?.among(items), this.beside?.among(items)];
    return held && beside && [held, beside];
  }

  again(source: Element, target: Element): Drop {
    return new Drop(this.live, source, target, this.position);
  }

  private items(): Element[] {
    const { beside } = this;
    if (!beside || !this.list) return [];
    return inReadingOrder(childrenLike(this.list.isConnected ? this.list : this.newList(beside), beside.element));
  }

  /** The list that the page drew in place of the old one. */
  private newList(beside: Remembered): Element {
    const alike = descendants(document.body).filter((element) => areAlike(element, beside.element));
    const item = beside.among(alike.filter((element) => element.textContent === beside.element.textContent));
    return closest(item ?? null, (box) => box !== item) ?? (this.list as Element);
  }

  private pageText(): string {
    this.live.refresh();
    // A live region tells of a drag whether or not it came to anything.
    return this.live.model.lines.flatMap((line) => (line.live ? [] : textOf(line))).join("\n");
  }
}
