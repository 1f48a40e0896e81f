// Shows things to a person, and takes their answer.

import { POINTER_EVENTS } from "../act/guard";
import type { Targets } from "../act/targets";
import { entityItem } from "../model/items";
import type { Live } from "../model/live";
import { entityAround } from "../model/lookup";
import { isControl } from "../model/parts";
import { elementAt, overlays } from "../page/tree";
import type { Highlight, PersonAnswer, Prompt } from "../protocol";
import { Banner, Outline } from "./overlay";

// The server asks several times a second. Once it has stopped, the page must be the person's again.
const ABANDONED_MS = 10_000;

export class Asking {
  private outline: Outline | undefined;
  private banner: Banner | undefined;
  private listeners: AbortController | undefined;
  private verdict: PersonAnswer = {};
  private expiry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly live: Live,
    private readonly targets: Targets,
  ) {}

  highlight({ id, caption, ms }: Highlight): void {
    this.outlineElement(this.targets.resolve(id).element, caption);
    this.expireIn(ms);
  }

  /** Shows the prompt if it is not showing, and returns the answer so far. */
  ask({ message, pick }: Prompt): PersonAnswer {
    if (!this.listeners) {
      this.dismiss();
      this.listeners = new AbortController();
      const answer = (verdict: PersonAnswer) => (): void => {
        this.verdict = verdict;
      };
      const buttons = { Cancel: answer({ declined: true }), ...(pick ? {} : { Done: answer({ done: true }) }) };
      if (message) this.banner = new Banner(message, buttons);
      if (pick) this.takeOverPointer(this.listeners.signal);
    }
    this.banner?.show();
    this.expireIn(ABANDONED_MS);
    return this.verdict;
  }

  dismiss(): void {
    this.listeners?.abort();
    this.banner?.remove();
    this.outline?.remove();
    this.listeners = this.banner = undefined;
    this.verdict = {};
  }

  private expireIn(ms: number): void {
    clearTimeout(this.expiry);
    this.expiry = setTimeout(() => this.dismiss(), ms);
  }

  private outlineElement(element: Element, caption: string): void {
    this.outline ??= new Outline();
    this.outline.around(element, caption);
  }

  private takeOverPointer(signal: AbortSignal): void {
    const take = (event: Event): void => {
      const hit = event.isTrusted ? elementAt((event as MouseEvent).clientX, (event as MouseEvent).clientY) : null;
      if (!hit || overlays.has(hit)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      // A disabled control gets no click, but does get this.
      const chosen = event.type === "pointerup";
      if (chosen) this.live.refresh();
      const around = entityAround(this.live.model, hit);
      const control = around && isControl(around) ? around : undefined;
      if (event.type === "pointermove") this.outlineElement(control?.element ?? hit, "");
      if (chosen) this.verdict = { picked: control ? entityItem(control) : this.targets.itemFor(hit) };
    };
    for (const type of [...POINTER_EVENTS, "pointermove"]) addEventListener(type, take, { capture: true, signal });
  }
}
