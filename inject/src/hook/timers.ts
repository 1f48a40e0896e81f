// Timers, animation frames and idle callbacks.

import { type Around, apply, type Callable, now, table, wrap } from "./builtins";
import { type Cause, currentCause, enter, isOwn, track } from "./causes";

// From this depth on a chain may be a clock or an animation, which never ends.
export const REPEATING_DEPTH = 4;
const MAX_POINTER_TIMERS = 50;

type Finishers = Record<string, () => void>;

const sourceOf = Function.prototype.toString;
let pointerTimers = table<Callable>();
let pointerTimerCount = 0;
/** The callback of the timer that the pointer had set, and that was cleared last. */
let restarting: Callable | undefined;
let lastUnrelatedFrameAt = -1;

export function installTimers(): void {
  // Timeouts and intervals share their ids, and either function clears both.
  const [timers, frames, idlers] = [table<() => void>(), table<() => void>(), table<() => void>()];
  wrap(window, "setTimeout", scheduling("timeout", timers));
  wrap(window, "setInterval", scheduling("interval", timers));
  wrap(window, "requestAnimationFrame", scheduling("frame", frames));
  wrap(window, "requestIdleCallback", scheduling("idle", idlers));
  wrap(window, "clearTimeout", canceling(timers, true));
  wrap(window, "clearInterval", canceling(timers, true));
  wrap(window, "cancelAnimationFrame", canceling(frames, false));
  wrap(window, "cancelIdleCallback", canceling(idlers, false));
}

/** When a loop that is older than the action last asked for a frame. It may be what draws the action's result. */
export function unrelatedFrameAt(): number {
  return lastUnrelatedFrameAt;
}

function scheduling(how: "timeout" | "interval" | "frame" | "idle", finishers: Finishers): Around {
  const timed = how === "timeout" || how === "interval";
  return (original, self, args) => {
    const callback = args[0];
    const delay = timed ? delayOf(args[1]) : 0;
    const cause = causeOfTimer(callback);
    const depth = how === "interval" ? REPEATING_DEPTH : cause.depth + 1;
    if (typeof callback === "function") {
      args[0] = function (this: unknown, ...passed: unknown[]): unknown {
        if (how !== "interval") finish(finishers, id);
        enter({ ...cause, depth });
        return apply(callback, this, passed);
      };
    }
    const id = apply(original, self, args) as number;
    if (!isOwn(cause)) {
      if (how === "frame") lastUnrelatedFrameAt = now();
      return id;
    }
    const repeats = depth >= REPEATING_DEPTH;
    finishers[id] = track(cause, { kind: how === "frame" ? "frame" : "timer", delay, repeats, rounds: cause.rounds });
    // Code given as a string cannot be wrapped, so a second timer tells when it has run.
    if (typeof callback !== "function" && how === "timeout")
      apply(original, self, [() => finish(finishers, id), delay]);
    if (cause.root === "pointer" && timed && typeof callback === "function") notePointerTimer(id, callback as Callable);
    return id;
  };
}

function delayOf(given: unknown): number {
  const delay = typeof given === "number" || typeof given === "string" ? +given : 0;
  return delay > 0 ? delay | 0 : 0;
}

/** A timer that a moving pointer sets, and that any other input sets again, measures idleness. */
function causeOfTimer(callback: unknown): Cause {
  const [cause, earlier] = [currentCause(), restarting];
  restarting = undefined;
  const same =
    earlier && typeof callback === "function" && apply(sourceOf, earlier, []) === apply(sourceOf, callback, []);
  return same ? { ...cause, root: "pointer" } : cause;
}

function notePointerTimer(id: number, callback: Callable): void {
  if (++pointerTimerCount % MAX_POINTER_TIMERS === 0) pointerTimers = table();
  pointerTimers[id] = callback;
}

function finish(finishers: Finishers, id: number | string): void {
  finishers[id]?.();
  delete finishers[id];
}

function canceling(finishers: Finishers, timed: boolean): Around {
  return (original, self, args) => {
    const id = args[0];
    if (typeof id === "number" || typeof id === "string") {
      finish(finishers, id);
      if (timed) restarting = pointerTimers[id];
    }
    return apply(original, self, args);
  };
}
