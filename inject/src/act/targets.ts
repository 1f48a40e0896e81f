// From an id to the element that it stands for now, or to the reason why there is none.

import { entityItem, itemInContext, lineItem, ownItem } from "../model/items";
import type { Live } from "../model/live";
import { allEntities, entityOf, linesWithin } from "../model/lookup";
import { nodeOf } from "../model/matching";
import { qualifiedId, slug } from "../model/naming";
import { type Entity, type Line, makeEntity, textOf } from "../model/parts";
import { isRecord } from "../model/subject";
import { elementOf } from "../model/viewport";
import { shorten, squeeze, steady } from "../page/text";
import type { Item, Presence } from "../protocol";
import { roleOf } from "../read/roles";
import { isDisabled } from "../read/states";
import { Refused } from "./refusal";
import type { Seen } from "./seen";

const MAX_CANDIDATES = 5;
const MAX_PINS = 5000;
const MAX_PINS_OF_ONE = 50;
// Longer text belongs to a container, whose content may change while it stays itself.
const MAX_PINNED_TEXT = 300;

/** An id given on request, to text or to an element that the model does not list. */
interface Pin {
  element: WeakRef<Element>;
  text: string;
  lineText?: string;
  /** The id of the row that it is in, whose record is its own. */
  row?: string;
  /** Set once its numbers have made an action stale. The retry goes through even if they move again. */
  refused?: boolean;
}

function ownText(element: Element): string {
  const text =
    element.childElementCount > 20 || element.localName === "textarea" ? "" : (element as HTMLElement).innerText;
  return (text ?? "").length > MAX_PINNED_TEXT ? "" : squeeze(text ?? "");
}

export class Targets {
  private readonly pins = new Map<string, Pin>();
  private readonly pinned = new WeakMap<Element, Map<string, string>>();

  constructor(
    private readonly live: Live,
    private readonly seen: Seen,
  ) {}

  /** The entity for an id. An action is refused if its record has changed since the agent last saw it. */
  resolve(id: string, acting = false): Entity {
    this.live.refresh();
    const claim = this.live.model.ids.lookup(id);
    if (claim?.entity) {
      if (acting) this.seen.check(claim.entity);
      return claim.entity;
    }
    const pinned = this.resolvePin(id);
    if (pinned && acting) this.checkPin(pinned);
    if (pinned) return pinned;
    const near = this.nearest(id, claim?.label);
    const next = near.length > 0 ? "The nearest now are:" : "Use find or snapshot to see what is there.";
    if (claim === undefined) throw new Refused("not_found", `No element has the id ${id}. ${next}`, near);
    // What took its place reads the same, so only the text around it shows that it is another.
    const heir = [near[0], ...(near[0]?.parts ?? [])].find((item) => item?.id && item.text === claim?.label)?.id;
    const context = heir ? this.seen.contextOf(heir).map(lineItem) : [];
    const around = context.filter((item) => !item.id || !near.some((other) => other.id === item.id));
    throw new Refused("stale", `${id} is no longer on the page. ${next}`, [...around, ...near]);
  }

  /** The id of the control that is meant by one with its row's words, though it is alone and has none. */
  unqualified(id: string): string {
    const meant = allEntities(this.live.model).filter(
      (entity) => id.startsWith(`${entity.id}-`) && qualifiedId(entity) === id,
    );
    return meant.length === 1 ? (meant[0]?.id ?? "") : "";
  }

  /** Unlike resolve, this also knows an element that is hidden. */
  presence(id: string): Presence {
    this.live.refresh();
    const claim = this.live.model.ids.lookup(id);
    const entity = claim?.entity ?? this.resolvePin(id);
    const element = entity?.element ?? (claim ? nodeOf(claim) : undefined);
    const shown = element?.checkVisibility({ visibilityProperty: true }) ?? false;
    const visible = !!claim?.entity || (!!entity && shown);
    // A node that shows without its id has been reused for something else.
    const attached = !!entity || (!!element?.isConnected && !shown);
    return { attached, visible, enabled: visible && !isDisabled(element as Element) };
  }

  /** The element for an id, though it may have been hidden since it was shown. */
  evenIfHidden(id: string): Element {
    const claim = this.presence(id).attached ? this.live.model.ids.lookup(id) : undefined;
    return (claim && !claim.entity && nodeOf(claim)) || this.resolve(id).element;
  }

  /** The id of exactly this element, and not of the row that it is in. */
  idFor(element: Element): string {
    return this.itemFor(element).id ?? "";
  }

  /** The item for any element, with an id made for it if the model lists none. */
  itemFor(element: Element): Item {
    const entity = entityOf(this.live.model, element);
    if (entity) return ownItem(entity);
    const text = ownText(element);
    const id = this.pin(element, slug("elt", text || element.id, element.localName), text);
    return entityItem(this.pinEntity(id, element, text));
  }

  idForLine(line: Line): string {
    if (line.head) return line.head.id;
    const [element, text] = [elementOf(line), textOf(line)];
    return this.pin(element, slug("rd", text, "text"), ownText(element), text);
  }

  /** Gives an id to an element, which holds for as long as the element keeps `text`. */
  pin(element: Element, base: string, text: string, lineText?: string): string {
    const own = this.pinned.get(element) ?? new Map<string, string>();
    const row = this.rowAround(element)?.id;
    const meaning = steady(`${text}\n${lineText}`) + row;
    const known = own.get(meaning);
    const id = known && this.pins.has(known) ? known : this.live.model.ids.reserve(base);
    this.pinned.set(element, new Map([...own].slice(-MAX_PINS_OF_ONE)).set(meaning, id));
    this.pins.set(id, { element: new WeakRef(element), text, lineText, row });
    if (this.pins.size > MAX_PINS) this.pins.delete(this.pins.keys().next().value as string);
    return id;
  }

  private resolvePin(id: string): Entity | undefined {
    const pin = this.pins.get(id);
    if (!pin) return undefined;
    const element = pin.element.deref();
    const stays = element?.isConnected && (!pin.row || (this.rowAround(element)?.id ?? pin.row) === pin.row);
    if (element && stays && (!pin.text || steady(ownText(element)) === steady(pin.text))) {
      return this.pinEntity(id, element, pin.lineText ?? pin.text);
    }
    const twins = this.live.model.lines.filter((line) => !line.head && textOf(line) === pin.lineText);
    return twins.length === 1 ? this.pinEntity(id, elementOf(twins[0] as Line), pin.lineText ?? "") : undefined;
  }

  private rowAround(element: Element): Entity | undefined {
    const [line, second] = linesWithin(this.live.model, element);
    return line && !second && isRecord(line) && line.block.element.contains(element) ? line.head : undefined;
  }

  /** A pin outlives a change of its numbers, but an action does not follow one unseen. */
  private checkPin({ id, element }: Entity): void {
    const pin = this.pins.get(id) as Pin;
    const row = this.rowAround(element);
    if (row) this.seen.check(row);
    const [was, text] = [pin.text, ownText(element)];
    const isRetry = pin.refused;
    pin.refused = false;
    if (row || !was || was === text || pin.element.deref() !== element) return;
    pin.text = text;
    if (isRetry || this.live.actionStart !== undefined) return;
    pin.refused = true;
    const message = `${id} has changed since you last saw it. Repeat the call if you still mean it. It is now:`;
    throw new Refused("stale", message, [entityItem(this.pinEntity(id, element, text))]);
  }

  private pinEntity(id: string, element: Element, text: string): Entity {
    const isText = id.startsWith("rd-");
    const entity = makeEntity(
      element,
      isText ? "text" : "elt",
      roleOf(element) || element.localName,
      shorten(text, 200),
    );
    return { ...entity, id };
  }

  /** The entities whose ids share the most with one that does not resolve. */
  nearest(id: string, label: string | undefined): Item[] {
    const [prefix, ...wanted] = id.toLowerCase().split(/[^\p{L}\p{N}]+/u);
    const score = (entity: Entity): number => {
      const [own, ...words] = entity.id.split("-");
      const shared = [...wanted, ...(wanted.length ? [] : [prefix ?? ""])].map((word) => likeness(word, words));
      const total = shared.reduce((sum, part) => sum + part, entity.label === label && label ? 1 : 0);
      return total > 0 ? total + (own === prefix ? 0.6 : 0) : 0;
    };
    const scored = allEntities(this.live.model).map((entity) => ({ entity, score: score(entity) }));
    const best = scored.filter((entry) => entry.score > 0).sort((a, b) => b.score - a.score);
    const floor = (best[0]?.score ?? 0) / 2;
    const close = best.slice(0, MAX_CANDIDATES).filter((entry) => entry.score > floor);
    return [...new Map(close.map(({ entity }) => itemInContext(entity)).map((item) => [item.id, item])).values()];
  }
}

function likeness(word: string, among: string[]): number {
  if (among.includes(word)) return 1;
  if (word.length < 3) return 0;
  const letters = (text: string): string => [...new Set(text)].sort().join("");
  const near = (other: string): boolean => other.slice(0, 3) === word.slice(0, 3) || letters(other) === letters(word);
  return among.some(near) ? 0.5 : 0;
}
