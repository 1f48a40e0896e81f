// Tells whether a script moved a box's content for a turn of the wheel.

import type { Live } from "../model/live";
import { textOf } from "../model/parts";
import { descendants, rectOf } from "../widgets/on-screen";
import { nextFrame } from "./waiting";

const MAX_WATCHED = 300;
const ANSWER_MS = 250;
const MAX_WATCH_MS = 5000;

export class WheelWatch {
  private listeners = new AbortController();
  private hasMoved = (): boolean => false;
  private wasHeard = false;

  constructor(private readonly live: Live) {}

  async start(box: Element): Promise<void> {
    this.listeners.abort();
    this.listeners = new AbortController();
    const signal = AbortSignal.any([this.listeners.signal, AbortSignal.timeout(MAX_WATCH_MS)]);
    this.wasHeard = true;
    // Where no script takes the wheel, the browser must not scroll something else with it.
    const refuse = (event: Event): void => {
      this.wasHeard = event.defaultPrevented;
      event.preventDefault();
    };
    window.addEventListener("wheel", refuse, { signal, passive: false });
    // The compositor learns of the listener with the next frame.
    await nextFrame();
    const before = this.lookOf(box);
    // What a canvas made of the wheel cannot be read.
    const isPainted = box.matches("canvas,:has(canvas)");
    this.hasMoved = (): boolean => (isPainted && this.wasHeard) || this.lookOf(box) !== before;
  }

  async stop(): Promise<boolean> {
    await nextFrame().then(nextFrame);
    this.listeners.abort();
    const deadline = performance.now() + (this.wasHeard ? ANSWER_MS : 0);
    while (!this.hasMoved() && performance.now() < deadline) await nextFrame();
    return this.hasMoved();
  }

  private lookOf(box: Element): string {
    this.live.refresh();
    const places = descendants(box).slice(0, MAX_WATCHED).map(rectOf);
    const text = box.textContent || this.live.model.lines.map(textOf).join();
    return text + places.map(({ x, y }) => `${x},${y}`).join();
  }
}
