// Lines and things as they cross to the server.

import { frameIds } from "../page/tree";
import type * as wire from "../protocol";
import { isThing, type Line, type Thing } from "./parts";
import { groupName } from "./places";

export function thingItem(thing: Thing): wire.Item {
  const item: wire.Item = { id: thing.id, tag: thing.tag, text: thing.marked ?? thing.label };
  if (thing.kind) item.kind = thing.kind;
  if (thing.href) item.href = thing.href;
  if (thing.attrs.length > 0) item.attrs = thing.attrs;
  return item;
}

export function lineItem(line: Line): wire.Item {
  const item: wire.Item = line.head ? thingItem(line.head) : { tag: "text" };
  if (line.day) item.attrs = [...(item.attrs ?? []), "day", line.day];
  const first = line.parts[0];
  if (line.parts.length === 1 && typeof first === "string") item.text = first;
  else if (line.parts.length > 0) {
    item.text = undefined;
    item.parts = line.parts.map((part) => (isThing(part) ? thingItem(part) : { text: part }));
  }
  return item;
}

/** A thing with the line that it is in, which is what tells it from its like. */
export function itemInContext(thing: Thing): wire.Item {
  return thing.line?.head && thing.line.parts.length > 0 ? lineItem(thing.line) : thingItem(thing);
}

export function wireLine(line: Line, under = ""): wire.Line {
  const frame = line.head?.kind === "frame" ? (frameIds.get(line.head.element) ?? "unknown") : undefined;
  const { key, region, live, level } = line;
  const group = (line.head && groupName(line.block)) || undefined;
  return { key, region, item: lineItem(line), frame, live, level, group, under: under || undefined };
}
