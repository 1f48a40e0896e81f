// Tells whether the pointer has come to the point that was aimed at, which in a frame depends on what Chrome last drew.

import type { Point } from "../protocol";

const SLACK = 3;

export class PointerWatch {
  private listener: AbortController | undefined;
  private arrived = false;

  expectAt({ x, y }: Point): void {
    this.listener?.abort();
    const listener = new AbortController();
    [this.listener, this.arrived] = [listener, false];
    const check = (event: PointerEvent): void => {
      this.arrived = Math.hypot(event.clientX - x, event.clientY - y) <= SLACK;
      if (this.arrived) listener.abort();
    };
    window.addEventListener("pointermove", check, { capture: true, passive: true, signal: listener.signal });
  }

  hasArrived(): boolean {
    return this.arrived;
  }
}
