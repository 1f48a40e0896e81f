// Tells the server what changed since the version it holds.

import { shorten, squeeze } from "../page/text";
import { focusedElement } from "../page/tree";
import type { Page, Patch, SyncRequest, Tick, Line as WireLine } from "../protocol";
import { takeSecrets } from "../read/secrets";
import { wireLine } from "./items";
import { findLayers } from "./layers";
import type { Live } from "./live";
import { entityAround } from "./lookup";
import { commonEnds } from "./model";
import type { Line } from "./parts";
import { Places } from "./places";
import { linesInView } from "./viewport";

const MAX_TITLE = 300;
// More changed lines than this bring their headings with them, or come as a baseline.
const MAX_PLACED = 2000;
const PORTION_LINES = 1000;

function keysOf(lines: Line[]): number[] {
  return lines.map((line) => line.key);
}

export class Sync {
  private readonly document = Math.random().toString(36).slice(2);
  private count = 0;
  /** The lines that the server holds. */
  sent: Line[] = [];
  private withheld: WireLine[] = [];

  constructor(private readonly live: Live) {}

  patch(request: SyncRequest): Patch {
    const { live } = this;
    const { model } = live;
    live.refresh();
    // Readings of a page that was still loading must not use up its ids.
    if (this.count === 0 && live.actionStart === undefined) model.renameAll();
    // The versions differ when a reply was lost on its way, or a second server has attached.
    const full = request.since !== this.version();
    const before = full ? [] : this.sent;
    const [start, end] = commonEnds(before, model.lines);
    const changed = full ? model.lines : [...model.unsent];
    const places = full || changed.length > MAX_PLACED ? undefined : new Places(model.lines);
    model.unsent.clear();
    this.sent = model.lines;
    this.count++;
    this.withheld = changed.map((line) => wireLine(line, places?.under(line)));
    return {
      document: this.document,
      version: this.version(),
      full,
      start,
      removed: before.length - start - end,
      keys: keysOf(model.lines.slice(start, model.lines.length - end)),
      lines: this.nextPortion(),
      withholds: this.withheld.length > 0,
      inView: request.view ? keysOf(linesInView(model.lines)) : undefined,
      ticks: full ? undefined : changed.flatMap((line) => this.tickOf(line)),
      arrivals: request.seen ? live.takeArrivals() : undefined,
      secrets: takeSecrets(),
      page: this.page(),
    };
  }

  nextPortion(): WireLine[] {
    return this.withheld.splice(0, PORTION_LINES);
  }

  private tickOf(line: Line): Tick[] {
    const numbers = this.live.ticks.tickingIn(line);
    return numbers.length > 0 ? [{ key: line.key, numbers }] : [];
  }

  private version(): string {
    return `${this.document}.${this.count}`;
  }

  private page(): Page {
    const { model } = this.live;
    const layers = findLayers(model);
    const focused = focusedElement();
    const entity = focused && entityAround(model, focused);
    return {
      url: location.href,
      title: shorten(squeeze(document.title), MAX_TITLE),
      width: innerWidth,
      height: innerHeight,
      scrollX: Math.round(scrollX),
      scrollY: Math.round(scrollY),
      focused: entity?.element === focused ? entity?.id : undefined,
      layer: layers.layer,
      modal: keysOf(layers.modal),
      front: keysOf(layers.front),
      unread: model.unread,
    };
  }
}
