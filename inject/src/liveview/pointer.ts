// The person's mouse and fingers on the picture. A finger taps to click, moves to scroll, and rests first to drag.

import { modifiersOf } from "./keyboard";
import type { Place, Send } from "./messages";

const BUTTONS = ["left", "middle", "right"];
const MOVE_EVERY_MS = 16;
const DOUBLE_CLICK_MS = 450;
const REST_MS = 400;
const SLOP = 8;
const LINE_PIXELS = 40;

interface Finger {
  start: PointerEvent;
  last: PointerEvent;
  mode: "undecided" | "scroll" | "drag";
}

export class Pointer {
  private lastPress: PointerEvent | undefined;
  private count = 0;
  private movedAt = 0;
  private finger: Finger | undefined;

  constructor(
    private readonly screen: HTMLElement,
    private readonly send: Send,
  ) {}

  /** `admits` says whether the person may give input now. */
  listen(admits: (event: Event) => boolean): void {
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ): void => this.screen.addEventListener(type, (event) => admits(event) && handle(event), { passive: false });
    const isTouch = (event: PointerEvent): boolean => event.pointerType === "touch";
    on("pointerdown", (event) => (isTouch(event) ? this.touch(event) : this.press(event)));
    on("pointermove", (event) => (isTouch(event) ? this.slide(event) : this.move(event)));
    on("pointerup", (event) => (isTouch(event) ? this.lift(event) : this.mouse("up", event)));
    on("pointercancel", () => this.cancelFinger());
    on("wheel", (event) => this.turn(event));
    // The first would take the focus from the keys, and the second would open this browser's menu.
    on("mousedown", (event) => event.preventDefault());
    on("contextmenu", (event) => event.preventDefault());
  }

  private placeOf(event: MouseEvent): Place {
    const box = this.screen.getBoundingClientRect();
    return { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height };
  }

  private mouse(type: "move" | "down" | "up", event: PointerEvent, held = event.buttons): void {
    const button = type === "move" ? (held & 1 ? "left" : "none") : (BUTTONS[Math.max(0, event.button)] ?? "none");
    const count = type === "move" ? 0 : this.count;
    this.send({ type, ...this.placeOf(event), button, held, count, modifiers: modifiersOf(event) });
  }

  private press(event: PointerEvent): void {
    const last = this.lastPress;
    const repeats = last && event.timeStamp - last.timeStamp < DOUBLE_CLICK_MS && distance(event, last) < SLOP;
    this.count = repeats ? this.count + 1 : 1;
    this.lastPress = event;
    if (event.pointerType !== "touch") this.screen.setPointerCapture(event.pointerId);
    this.mouse("move", event, 0);
    this.mouse("down", event);
  }

  private move(event: PointerEvent): void {
    if (event.timeStamp - this.movedAt < MOVE_EVERY_MS && event.buttons === 0) return;
    this.movedAt = event.timeStamp;
    this.mouse("move", event);
  }

  private turn(event: WheelEvent): void {
    // That zooms this page.
    if (event.ctrlKey) return;
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
    this.scroll(event, event.deltaX * unit, event.deltaY * unit);
  }

  private scroll(at: MouseEvent, byX: number, byY: number): void {
    const box = this.screen.getBoundingClientRect();
    this.send({ type: "scroll", ...this.placeOf(at), byX: byX / box.width, byY: byY / box.height });
  }

  private touch(event: PointerEvent): void {
    this.cancelFinger();
    if (event.isPrimary) this.finger = { start: event, last: event, mode: "undecided" };
  }

  private slide(event: PointerEvent): void {
    const { finger } = this;
    if (!finger || !event.isPrimary) return;
    if (finger.mode === "undecided") {
      if (distance(event, finger.start) < SLOP) return;
      finger.mode = event.timeStamp - finger.start.timeStamp > REST_MS ? "drag" : "scroll";
      if (finger.mode === "drag") this.press(finger.start);
    }
    if (finger.mode === "drag") this.mouse("move", event, 1);
    else this.scroll(finger.start, finger.last.clientX - event.clientX, finger.last.clientY - event.clientY);
    finger.last = event;
  }

  private lift(event: PointerEvent): void {
    const { finger } = this;
    this.finger = undefined;
    if (finger?.mode === "undecided") this.press(finger.start);
    if (finger && finger.mode !== "scroll") this.mouse("up", finger.mode === "drag" ? event : finger.start, 0);
  }

  private cancelFinger(): void {
    if (this.finger?.mode === "drag") this.mouse("up", this.finger.last, 0);
    this.finger = undefined;
  }
}

function distance(a: MouseEvent, b: MouseEvent): number {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
