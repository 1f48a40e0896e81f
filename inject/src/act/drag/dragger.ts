// The page's part in a drag. Ids are resolved once, at its start, since a list changes under the pointer.

import type { Live } from "../../model/live";
import { contains } from "../../page/tree";
import type { DragPlan, DragRequest, Dropped, Steering } from "../../protocol";
import type { Actions } from "../actions";
import { Refused } from "../refusal";
import { Drop } from "./drop";
import { gripsOf } from "./grips";
import { itemAround } from "./items";

export class Dragger {
  private drop: Drop | undefined;

  constructor(
    private readonly live: Live,
    private readonly actions: Actions,
  ) {}

  /** Either id is empty if that end is a point, or is in another document. */
  plan({ id, to, position }: DragRequest): DragPlan {
    const source = id ? this.actions.usable(id).element : undefined;
    const target = to ? this.actions.held.resolve(to, true).element : undefined;
    if (source && source === target)
      throw new Refused(
        "invalid_argument",
        "eid and to_eid are the same. To move it by a distance, give target_x and target_y.",
      );
    this.drop = target && new Drop(this.live, source, target, position);
    return this.planFor(source, id);
  }

  /** Plans to drag the item once more, onto its target, from beside which it came to lie on the wrong side. */
  planSwap(): DragPlan {
    const ends = this.drop?.ends();
    if (!ends) return { grips: [] };
    this.drop = this.current.again(...ends);
    return this.planFor(ends[0], "The item");
  }

  private planFor(source: Element | undefined, name: string): DragPlan {
    const { drop } = this;
    const item = drop?.item ?? (source && (itemAround(source) ?? source));
    const grips = source && item ? gripsOf(source, item) : [];
    const hold = (element: Element): string =>
      this.actions.held.hold({
        element,
        name,
        accepts: element === source ? undefined : (hit) => contains(element, hit),
      });
    return { grips: grips.map(hold), inPlace: drop?.isInPlace };
  }

  holdBy(grip: string): void {
    this.drop?.holdBy(this.actions.held.resolve(grip).element);
  }

  steer(stage: string): Promise<Steering> {
    return this.current.steer(stage);
  }

  outcome(): Dropped {
    return this.current.outcome();
  }

  private get current(): Drop {
    if (!this.drop) throw new Error("no drag is planned");
    return this.drop;
  }
}
