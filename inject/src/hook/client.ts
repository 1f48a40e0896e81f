// The extractor's end of the line to the hook. A document that is older than the connection has no hook, and is silent.

import type { Counts, Question, WorkReport } from "./messages";

export class HookClient {
  constructor(private readonly channel: string) {}

  drawBoundary(): void {
    this.ask("boundary", {});
  }

  work(): WorkReport {
    return this.ask<WorkReport>("work", { work: [], reading: [], responseAt: 0, messageAt: -1, unrelatedFrameAt: -1 });
  }

  counts(): Counts {
    return this.ask("counts", { roots: 0, closedRoots: 0, sheetEdits: 0, internals: 0 });
  }

  /** Whether the task that is running, or has just run, may be the action's. */
  isOwnTask(): boolean {
    return this.ask("cause", { own: true }).own;
  }

  /** The ARIA attributes that a custom element has given itself through ElementInternals. */
  internalsOf(element: Element): Record<string, string | null> {
    return this.hear({}, () => element.dispatchEvent(new CustomEvent(`${this.channel}?`)));
  }

  private ask<T>(question: Question, silence: T): T {
    return this.hear(silence, () => window.dispatchEvent(new CustomEvent(this.channel, { detail: question })));
  }

  private hear<T>(silence: T, speak: () => void): T {
    let answer = silence;
    const listener = (event: Event): void => {
      try {
        answer = { ...silence, ...JSON.parse((event as CustomEvent<string>).detail) };
      } catch {
        // A page can only spoil the account of its own work.
      }
    };
    window.addEventListener(`${this.channel}.`, listener);
    speak();
    window.removeEventListener(`${this.channel}.`, listener);
    return answer;
  }
}
