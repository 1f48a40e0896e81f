// The page's part in each action.

import type { Relations } from "../forms/relations";
import { itemInContext } from "../model/items";
import type { Live } from "../model/live";
import { thingAround, thingOf } from "../model/lookup";
import { isField, type Thing } from "../model/parts";
import { intersect } from "../model/viewport";
import { isCodeEditor } from "../page/code-editors";
import { contains, elementAt, focusedElement, shadowOf } from "../page/tree";
import type * as wire from "../protocol";
import { CONTROL_SELECTOR } from "../read/roles";
import { isDisabled } from "../read/states";
import { Aimer, refuseIfDisabled } from "./aim";
import { fileInputOf } from "./files";
import { Guard } from "./guard";
import { Held } from "./held";
import { LookWatch } from "./look";
import { Refused } from "./refusal";
import { scroll } from "./scrolling";
import type { Seen } from "./seen";
import type { Settler } from "./settle";
import type { Targets } from "./targets";
import { hasFocus, isTextField, refuseUnlessEditable, Typist } from "./typing";
import { nextFrame, nextTask } from "./waiting";

const MOVED = { code: "covered", message: "The element moved away before the pointer reached it. Try again." };

export class Actions {
  readonly guard = new Guard();
  readonly held: Held;
  readonly aimer: Aimer;
  readonly typist = new Typist();
  readonly look: LookWatch;
  private mutationsBeforeKeys = 0;
  private typingCode = false;

  constructor(
    private readonly live: Live,
    private readonly targets: Targets,
    private readonly settler: Settler,
    private readonly relations: Relations,
    private readonly seen: Seen,
  ) {
    this.held = new Held(targets);
    this.aimer = new Aimer(live.model, targets, this.held);
    this.look = new LookWatch(live.model);
  }

  async aim(request: wire.AimRequest): Promise<wire.Aim> {
    const { aim, thing } = await this.aimer.aim(request);
    if (request.purpose === "press") this.guard.overPress((event) => this.checkPress(thing, request, event), MOVED);
    this.seen.aimAt(thing);
    this.beginOn(thing);
    return aim;
  }

  async aimThrough(request: wire.FrameAimRequest): Promise<wire.Aim> {
    const aim = await this.aimer.throughFrame(request);
    // A press meant for the child frame must not land here.
    if (request.purpose === "press") this.guard.overPress(() => MOVED);
    if (request.purpose !== "map") this.settler.begin();
    return aim;
  }

  /** The id of what has the focus, for typing into. */
  focused(): string {
    this.live.refresh();
    const element = focusedElement();
    const field = element && thingAround(this.live.model, element);
    if (field && isTextField(field) && hasFocus(field.element)) return field.id;
    if (!element || element === document.body)
      throw new Refused("not_editable", "Nothing has the focus. Give the eid of a field, or click one first.");
    return thingOf(this.live.model, element)?.id ?? this.held.hold({ element, name: "What has the focus" });
  }

  async prepareTyping(request: wire.TypeRequest): Promise<wire.Typing> {
    const found = this.usable(request.id);
    // A canvas or a grid may take keys too. On a button or a link, a space would press it.
    const isBlind = request.atFocus && !isTextField(found) && !found.element.matches(CONTROL_SELECTOR);
    if (isBlind) {
      this.beginOn(found);
      this.typist.entry = undefined;
      return { secret: request.secret };
    }
    const thing = await this.reach(request.id, refuseUnlessEditable);
    const typing = this.typist.prepare(thing, request);
    // Rich editors learn of the selection from an event.
    if (thing.element.localName !== "input" && thing.element.localName !== "textarea") await nextTask();
    this.mutationsBeforeKeys = this.live.mutations;
    this.typingCode = isCodeEditor(thing.element);
    const fields = [thing.element, ...(this.typist.entry?.boxes ?? [])];
    this.guard.overKeys(() => fields.some(hasFocus) || hasFocus(this.current(request.id) ?? thing.element));
    return typing;
  }

  async enterBox(index: number): Promise<void> {
    // The page moves the focus on, or selects the box's text, with the next frame.
    if (index > 0) await nextFrame().then(nextTask);
    this.typist.enterBox(index);
  }

  async readBack(target: wire.Target): Promise<wire.Typed> {
    // A code editor draws its text with the next frame.
    await (this.typingCode ? nextFrame().then(nextFrame) : nextTask());
    const strayed = this.guard.release() !== undefined;
    const { entry } = this.typist;
    if (!entry) return { value: "", unread: true };
    const element = this.current(target.id);
    return element
      ? { ...entry.readBack(element, strayed), reacted: this.live.mutations !== this.mutationsBeforeKeys }
      : { value: "", strayed };
  }

  scroll(request: wire.ScrollRequest): wire.Scrolled {
    const named = request.id ? this.targets.resolve(request.id).element : undefined;
    this.settler.begin();
    return scroll(request, named, this.live.model, this.held);
  }

  async scrollTo(target: wire.Target): Promise<void> {
    const { element } = this.targets.resolve(target.id);
    this.settler.begin();
    element.scrollIntoView({
      block: element.clientHeight > innerHeight ? "start" : "center",
      inline: "nearest",
      behavior: "instant",
    });
    await nextFrame();
  }

  /** Scrolls no more than it takes to show an element. */
  async reveal(target: wire.Target): Promise<void> {
    this.targets
      .resolve(target.id)
      .element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    await nextFrame();
  }

  fileInput(target: wire.Target): wire.FileInput {
    const thing = this.usable(target.id);
    const input = fileInputOf(thing.element);
    if (input) refuseIfDisabled({ ...thing, element: input });
    this.settler.begin();
    return { input: input !== undefined, multiple: input?.multiple ?? false, folder: input?.webkitdirectory ?? false };
  }

  /** The thing for an id, if it may be acted on. */
  usable(id: string): Thing {
    const thing = this.held.resolve(id, true);
    refuseIfDisabled(thing);
    return thing;
  }

  /** Brings an enabled element into the clear, as for a click, and starts the action. */
  async reach(id: string, check?: (thing: Thing) => void): Promise<Thing> {
    const found = this.usable(id);
    check?.(found);
    const thing = hasFocus(found.element) ? found : (await this.aimer.aim({ id, purpose: "point" })).thing;
    this.beginOn(thing);
    return thing;
  }

  beginOn(thing: Thing): void {
    this.settler.begin();
    // Choosing an option is still work on its list.
    if (thing.kind !== "option" && thing.role) this.relations.actor = isField(thing) ? thing.id : undefined;
  }

  /** The element that an id stands for, if there still is one. */
  current(id: string): Element | undefined {
    try {
      return this.held.resolve(id).element;
    } catch {
      return undefined;
    }
  }

  private checkPress(aimed: Thing, request: wire.AimRequest, event: MouseEvent): wire.Refusal | undefined {
    const hit = elementAt(event.clientX, event.clientY);
    try {
      const { element } = this.live.isCurrent() ? aimed : this.held.resolve(request.id, true);
      this.seen.checkStill(aimed);
      this.look.before(this.live.model.ids.lookup(aimed.id)?.thing ?? aimed);
      const lands = this.aimer.accepts(request.id, hit, element) || (request.offset && element.contains(hit));
      // An element that was replaced as the press arrived has left it to its parent.
      if (lands) return contains(element, hit) && isAround(event.target, element) ? MOVED : undefined;
      if (isTwin(this.thingAt(hit), aimed)) return undefined;
      return hit?.contains(element) ? MOVED : this.aimer.covered(aimed.id, hit).refusal;
    } catch (error) {
      if (!(error instanceof Refused)) return MOVED;
      const now = error.refusal.related?.length ? undefined : this.thingAt(hit);
      if (!now) return error.refusal;
      const message = `${aimed.id} went away as the pointer reached it. In its place is:`;
      return { code: "stale", message, related: [itemInContext(now)] };
    }
  }

  private thingAt(hit: Element | null): Thing | undefined {
    this.live.refresh();
    return hit ? thingAround(this.live.model, hit) : undefined;
  }
}

/** Whether an event went to a box around an element, though the element itself is at its point. */
function isAround(target: EventTarget | null, element: Element): boolean {
  return target instanceof Element && target !== element && !shadowOf(target) && target.contains(element);
}

/** Whether a control is the copy that a page lays over another while it is pointed at. */
function isTwin(other: Thing | undefined, aimed: Thing): boolean {
  if (!other || !aimed.label || other.label !== aimed.label || other.tag !== aimed.tag) return false;
  const shared = intersect(other.element.getBoundingClientRect(), aimed.element.getBoundingClientRect());
  // One that has only moved into its place is another row's.
  if (aimed.element.checkVisibility() && (shared.right <= shared.left || shared.bottom <= shared.top)) return false;
  return (
    other.href === aimed.href && !!aimed.element.parentElement?.contains(other.element) && !isDisabled(other.element)
  );
}
