// Sockets, event streams, workers and message ports. Nothing ties a message that comes in to one that went out, so
// the hook keeps count of the exchange, and tells apart what a channel sends unasked.

import { after, apply, listen, now, onConstruct, prototypeOf, reader, Tags, table, wrap } from "./builtins";
import { type Cause, currentCause, deliver, hasActedSince, isOwn, list, newCause, track, UNRELATED } from "./causes";
import type { Exchange } from "./messages";

// Messages of one shape that come unasked, this close together, are a ticker.
const CHATTER_MS = 3000;
const NEXT_SLICE_MS = 5;
const MAX_SHAPES = 64;
const SHAPE_LENGTH = 80;
const TOKEN_WITH_DIGIT = /[\w.:-]*\d[\w.:-]*/g;

interface Channel {
  name: string;
  unasked: Record<string, { count: number; at: number }>;
  shapes: number;
  asked?: { cause: Cause; exchange: Exchange; finish: () => void };
  /** The ids of the action's messages that no answer has repeated yet. */
  openIds: Record<string, true>;
  /** Set when the page has sent something for its own ends since the last message came. */
  polled?: boolean;
  /** The other end of a port, which may be in this window too. */
  twin?: MessagePort;
  started?: boolean;
  /** The tasks on their way here from the twin. */
  queue: Record<string, { cause: Cause; at: number; finish: () => void }>;
  posted: number;
  delivered: number;
}

const channels = new Tags<Channel>();
const streams = table<Channel>();
const nativeTimeout = setTimeout;
const { slice } = String.prototype;
const replaceAll = RegExp.prototype[Symbol.replace];
const portHandler = reader<unknown>(MessagePort.prototype, "onmessage");
let lastStream = 0;
let lastMessageAt = -1;

export function installChannels(): void {
  onConstruct("WebSocket", (socket) => openStream(socket, "a WebSocket"));
  onConstruct("EventSource", (source) => openStream(source, "an event stream"));
  onConstruct("Worker", (worker) => ask(channelOf(worker, "a worker"), "start", "opened"));
  onConstruct("MessageChannel", (pair) => joinPorts(pair as MessageChannel));
  const posting = (name: string): ReturnType<typeof after> =>
    after((target, args) => post(channelOf(target, name), args[0]));
  wrap(prototypeOf("WebSocket"), "send", posting("a WebSocket"));
  wrap(prototypeOf("Worker"), "postMessage", posting("a worker"));
  wrap(prototypeOf("MessagePort"), "postMessage", posting("a worker or frame"));
  wrap(
    MessagePort.prototype,
    "start",
    after((port) => {
      channelOf(port, "a worker or frame").started = true;
    }),
  );
  installWindowMessages();
}

/** Notes that the answer to a request may be pushed over a stream that is open. */
export function expectPush(cause: Cause, writes: boolean): void {
  for (const key in streams) {
    const stream = streams[key] as Channel;
    // A socket can carry its own questions, so only a write is likely to be answered on it.
    if (writes || stream.name === "an event stream") ask(stream, "request", writes ? "write" : "read", cause);
  }
}

/** When another window last sent this one a message. */
export function messageAt(): number {
  return lastMessageAt;
}

/** Makes the events of a stream known that have a name of their own. */
export function noteStreamListener(target: unknown, type: unknown): void {
  const channel = channels.get(target);
  if (channel?.name !== "an event stream" || typeof type !== "string") return;
  if (type !== "message" && type !== "open" && type !== "error") listen(target, type, onMessage);
}

function channelOf(target: unknown, name: string): Channel {
  const known = channels.get(target);
  if (known) return known;
  listen(target, "message", onMessage);
  return channels.set(target, newChannel(name));
}

function newChannel(name: string): Channel {
  return { name, openIds: table(), unasked: table(), shapes: 0, queue: table(), posted: 0, delivered: 0 };
}

function openStream(target: object, name: string): void {
  const [channel, key] = [channelOf(target, name), ++lastStream];
  streams[key] = channel;
  ask(channel, "start", "opened");
  const close = (): void => {
    channel.asked?.finish();
    delete streams[key];
  };
  listen(target, "close", close);
  // An event stream that fails opens again by itself, unless it is closed.
  listen(target, "error", () => (target as EventSource).readyState === 2 && close());
}

function joinPorts({ port1, port2 }: MessageChannel): void {
  channelOf(port1, "a worker or frame").twin = port2;
  channelOf(port2, "a worker or frame").twin = port1;
}

function post(channel: Channel, message: unknown): void {
  const far = channels.get(channel.twin);
  if (!far || !(far.started || portHandler(channel.twin))) {
    ask(channel, shapeOf(message), "message");
    if (isOwn(currentCause()) && idOf(message)) channel.openIds[idOf(message)] = true;
    return;
  }
  // Both ends are here, which is how frameworks queue a task.
  const cause = currentCause();
  far.queue[far.posted++] = { cause, at: now(), finish: track(cause, { kind: "task" }) };
}

function ask(channel: Channel, topic: string, by: Exchange["by"], cause = currentCause()): void {
  if (!isOwn(cause)) {
    channel.polled ||= by === "message";
    return;
  }
  if (!channel.asked || !isOwn(channel.asked.cause)) {
    const fresh = { topic, by, sent: 0, sentAt: 0, answers: 0, firstAnswerAt: 0, lastAnswerAt: 0, gap: 0 };
    const work = { kind: "exchange" as const, name: channel.name, since: cause.since, root: cause.root, at: now() };
    channel.openIds = table();
    channel.asked = { cause, exchange: fresh, finish: list(cause, { ...work, exchange: fresh }) };
  }
  const { exchange } = channel.asked;
  exchange.sentAt = now();
  if (by === "message") exchange.sent++;
  if (by === "message" || exchange.by === "read") exchange.by = by;
}

function onMessage(event: Event): void {
  const channel = channels.get(event.currentTarget);
  if (!channel) return;
  // It was posted before this end listened, and so was taken for a question.
  channels.get(channel.twin)?.asked?.finish();
  deliver(event, causeOfTask(channel) ?? causeOfMessage(channel, (event as MessageEvent).data));
}

function causeOfTask(channel: Channel): Cause | undefined {
  const task = channel.queue[channel.delivered];
  if (!task) return undefined;
  delete channel.queue[channel.delivered++];
  task.finish();
  // A scheduler's one task does all that was queued meanwhile.
  return !isOwn(task.cause) && hasActedSince(task.at) ? newCause() : task.cause;
}

function causeOfMessage(channel: Channel, message: unknown): Cause {
  const [shape, id] = [shapeOf(message), idOf(message)];
  const asked = channel.asked && isOwn(channel.asked.cause) ? channel.asked : undefined;
  // A worker that serves calls gives all its answers one shape, and the id of their question.
  const ticks = !channel.openIds[id] && isChatter(channel, shape);
  delete channel.openIds[id];
  if (!asked || ticks || channel.polled || asked.exchange.by !== "message") noteUnasked(channel, shape);
  channel.polled = false;
  if (!asked || ticks) return UNRELATED;
  const { exchange } = asked;
  exchange.gap = exchange.answers++ > 0 ? now() - exchange.lastAnswerAt : 0;
  exchange.lastAnswerAt = now();
  exchange.firstAnswerAt ||= exchange.lastAnswerAt;
  return { ...asked.cause, depth: 0 };
}

function isChatter(channel: Channel, shape: string): boolean {
  const seen = channel.unasked[shape];
  return !!seen && seen.count >= 2 && now() - seen.at < CHATTER_MS;
}

function noteUnasked(channel: Channel, shape: string): void {
  const seen = channel.unasked[shape];
  if (!seen && ++channel.shapes % MAX_SHAPES === 0) channel.unasked = table();
  channel.unasked[shape] = { count: seen && now() - seen.at < CHATTER_MS ? seen.count + 1 : 1, at: now() };
}

function idOf(message: unknown): string {
  const id = typeof message === "object" && message !== null ? (message as { id?: unknown }).id : undefined;
  return typeof id === "string" || typeof id === "number" ? `${id}` : "";
}

/** What is left of a message without its numbers and ids. */
function shapeOf(message: unknown): string {
  if (typeof message === "string")
    return apply(replaceAll, TOKEN_WITH_DIGIT, [apply(slice, message, [0, SHAPE_LENGTH]), "#"]);
  if (typeof message !== "object" || message === null) return typeof message;
  // The keys of a list or of bytes are as many as its items.
  if ("length" in message) return "list";
  let keys = "";
  for (const key in message) {
    if (keys.length > SHAPE_LENGTH) break;
    keys += `${key},`;
  }
  return keys;
}

/**
 * A message between windows begins a chain where it arrives. It cannot be seen as it leaves: a wrapper of postMessage
 * would become its source.
 */
function installWindowMessages(): void {
  listen(window, "message", (event) => {
    const cause = newCause("message");
    deliver(event, cause);
    if ((event as MessageEvent).source !== window) lastMessageAt = now();
    // A window that writes to itself works in slices, and the next may be on its way.
    else apply(nativeTimeout, window, [track(cause, { kind: "task" }), NEXT_SLICE_MS]);
  });
}
