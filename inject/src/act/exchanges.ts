// Judges whether a socket, stream or worker has answered what an action sent it.

import type { Exchange } from "../hook/messages";

/** How long to wait for something whose cause cannot be traced. */
export const BRIEF_MS = 1000;
// After this many messages of a kind had no answer, the next is waited for only a moment.
const MISSES_TO_LEARN = 2;
const MOMENT_MS = 50;
// A loading page's channels often have nothing to say.
const GREETING_MS = 250;
// One answer may be followed by another.
const MIN_LINGER_MS = 120;
const MAX_LINGER_MS = 600;
const MAX_TOPICS = 200;

export type Standing = "answered" | "awaited" | "flowing" | "unanswered";

/** What is known of the action beside one exchange. */
export interface Circumstances {
  loading: boolean;
  /** When the action last changed the page, or 0. */
  changedAt: number;
  /** Whether any line has come or gone. A dialog that closed, or a bar that moved, shows no result. */
  hasChangedLines(): boolean;
  /** When its last request was answered, and whether another is on its way. */
  responseAt: number;
  requesting: boolean;
}

export class Exchanges {
  private readonly misses = new Map<string, Set<number>>();

  /** @param startedAt tells this exchange from others on the same topic */
  judge(name: string, exchange: Exchange, startedAt: number, around: Circumstances): Standing {
    const pushed = exchange.by === "write" || exchange.by === "read";
    if (pushed && (around.loading || around.requesting || hasShownResult(exchange, around))) return "answered";
    const topic = `${name} ${exchange.topic}`;
    if (isAnswered(name, exchange, around)) {
      this.misses.delete(topic);
      const linger = Math.min(MAX_LINGER_MS, Math.max(MIN_LINGER_MS, exchange.gap * 1.5));
      return !around.loading && performance.now() - exchange.lastAnswerAt < linger ? "flowing" : "answered";
    }
    const since = Math.max(exchange.sentAt, pushed ? around.responseAt : 0);
    const missed = this.misses.get(topic) ?? new Set<number>();
    const usual = around.loading && exchange.sent === 0 ? GREETING_MS : BRIEF_MS;
    if (performance.now() - since < (missed.size >= MISSES_TO_LEARN ? MOMENT_MS : usual)) return "awaited";
    if (this.misses.size >= MAX_TOPICS) this.misses.clear();
    if (missed.size < MISSES_TO_LEARN) this.misses.set(topic, missed.add(startedAt));
    return "unanswered";
  }
}

/** A write shows its result after the response. A read beside a stream may have had nothing to do with it. */
function hasShownResult(exchange: Exchange, around: Circumstances): boolean {
  if (exchange.by === "read") return around.changedAt > 0;
  const since = Math.min(exchange.firstAnswerAt || around.responseAt, around.responseAt);
  return around.changedAt >= since && around.hasChangedLines();
}

function isAnswered(name: string, exchange: Exchange, around: Circumstances): boolean {
  if (exchange.answers === 0) return false;
  if (around.loading) return true;
  // An answer that changed nothing may be only a receipt. One over a socket can stand for several messages.
  const shown = around.changedAt >= exchange.firstAnswerAt;
  if (/socket|stream/i.test(name)) return shown;
  return exchange.answers >= exchange.sent && around.changedAt > 0;
}
