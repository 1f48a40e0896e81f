// Elements that an action of several steps found for itself, such as an option or a day. They need no public id.

import { type Entity, makeEntity } from "../model/parts";
import { Refused } from "./refusal";
import type { Targets } from "./targets";

const PREFIX = "@";
const MAX_HELD = 8;

export interface Spot {
  element: Element;
  /** How a message names it. */
  name: string;
  /** Whether a press on an element works it, where the usual rule would not tell. */
  accepts?: (hit: Element | null) => boolean;
}

export class Held {
  private readonly spots = new Map<string, Spot>();
  private count = 0;

  constructor(private readonly targets: Targets) {}

  hold(spot: Spot): string {
    const id = PREFIX + ++this.count;
    this.spots.set(id, spot);
    this.spots.delete(PREFIX + (this.count - MAX_HELD));
    return id;
  }

  spot(id: string): Spot | undefined {
    return this.spots.get(id);
  }

  /** As Targets.resolve, and also for what is held. */
  resolve(id: string, acting = false): Entity {
    const spot = this.spots.get(id);
    if (!spot) return this.targets.resolve(id, acting);
    if (!spot.element.isConnected) throw new Refused("stale", `${spot.name} went away meanwhile. Try again.`);
    return { ...makeEntity(spot.element, "elt", "", ""), id: spot.name };
  }
}
