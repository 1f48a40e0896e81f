// The last check, at the moment real input arrives: the page may have moved since it was aimed.

import type { Refusal } from "../protocol";

export const POINTER_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];
const KEY_EVENTS = ["keydown", "keypress", "beforeinput", "textInput", "keyup"];
// A guard that the server never comes back for must not block a person's input.
const MAX_GUARD_MS = 30_000;

export class Guard {
  private listeners: AbortController | undefined;
  private expiry: ReturnType<typeof setTimeout> | undefined;
  private miss: Refusal | undefined;

  /** Lets a press through only if `check` finds nothing wrong where it lands. */
  overPress(check: (event: MouseEvent) => Refusal | undefined, neverArrived?: Refusal): void {
    let judged = false;
    // Chrome walks the whole page each time that a listener which may stop a touch comes or goes.
    const touches = navigator.maxTouchPoints > 0 ? ["touchstart", "touchend"] : [];
    this.arm([...POINTER_EVENTS, ...touches], (event) => {
      if (!judged) this.miss = check(event as MouseEvent);
      judged = true;
      return this.miss !== undefined;
    });
    this.miss = neverArrived;
  }

  /** Has a last word on the click, by when the press has moved the focus. It adds to the guard that is up. */
  beforeClick(object: () => Refusal | undefined): void {
    const judge = (event: Event): void => {
      if (!event.isTrusted) return;
      this.miss = object();
      if (this.miss) stop(event);
    };
    window.addEventListener("click", judge, { capture: true, signal: this.listeners?.signal });
  }

  /** Stops a click, and finds no fault in that. */
  overClick(): void {
    this.arm(["click"], () => true);
  }

  /** Stops keys as soon as they would go to another element. */
  overKeys(onTarget: () => boolean): void {
    this.arm(KEY_EVENTS, (event) => {
      if (event.type !== "keyup" && !this.miss && !onTarget())
        this.miss = { code: "not_editable", message: "Focus left the field." };
      return this.miss !== undefined;
    });
  }

  /** Keeps an Enter that only commits a field from also sending its form. It adds to the guard that is up. */
  overSubmission(): void {
    const options = { capture: true, signal: this.listeners?.signal };
    // The browser submits in answer to keypress, and scripts ask for it on keydown.
    window.addEventListener("keypress", (event) => event.preventDefault(), options);
    window.addEventListener("submit", stop, options);
  }

  /** Stands down, and says why the input was stopped if it was. */
  release(): Refusal | undefined {
    const { miss } = this;
    this.listeners?.abort();
    clearTimeout(this.expiry);
    this.listeners = this.miss = undefined;
    return miss;
  }

  private arm(types: string[], blocks: (event: Event) => boolean): void {
    this.release();
    this.listeners = new AbortController();
    this.expiry = setTimeout(() => this.release(), MAX_GUARD_MS);
    const judge = (event: Event): void => {
      if (event.isTrusted && blocks(event)) stop(event);
    };
    const options = { capture: true, passive: false, signal: this.listeners.signal };
    for (const type of types) window.addEventListener(type, judge, options);
  }
}

function stop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
