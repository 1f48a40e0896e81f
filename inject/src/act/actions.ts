// The page's part in each action.

import type { Relations } from "../forms/relations";
import type { Live } from "../model/live";
import { isField, type Thing } from "../model/parts";
import { isCodeEditor } from "../page/code-editors";
import { elementAt } from "../page/tree";
import type * as wire from "../protocol";
import { Aimer, accepts, refuseIfDisabled } from "./aim";
import { choose } from "./choosing";
import { fileInputOf } from "./files";
import { Guard } from "./guard";
import { Refused } from "./refusal";
import { scroll } from "./scrolling";
import type { Settler } from "./settle";
import type { Targets } from "./targets";
import { hasFocus, refuseUnlessEditable, Typist } from "./typing";
import { nextFrame, nextTask } from "./waiting";

const MOVED = { code: "covered", message: "The element moved away before the pointer reached it. Try again." };

export class Actions {
  readonly guard = new Guard();
  private readonly aimer: Aimer;
  private readonly typist = new Typist();
  private mutationsBeforeKeys = 0;
  private typingCode = false;

  constructor(
    private readonly live: Live,
    private readonly targets: Targets,
    private readonly settler: Settler,
    private readonly relations: Relations,
  ) {
    this.aimer = new Aimer(live.model, targets);
  }

  async aim(request: wire.AimRequest): Promise<wire.Aim> {
    const { aim, thing } = await this.aimer.aim(request);
    if (request.purpose === "press") this.guard.overPress((event) => this.checkPress(thing, request, event), MOVED);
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

  async prepareTyping(request: wire.TypeRequest): Promise<wire.Typing> {
    const thing = await this.reach(request.id, refuseUnlessEditable);
    const typing = this.typist.prepare(thing, request);
    // Rich editors learn of the selection from an event.
    if (thing.element.localName !== "input" && thing.element.localName !== "textarea") await nextTask();
    this.mutationsBeforeKeys = this.live.mutations;
    this.typingCode = isCodeEditor(thing.element);
    this.guard.overKeys(() => hasFocus(thing.element) || hasFocus(this.current(request.id) ?? thing.element));
    return typing;
  }

  async readBack(target: wire.Target): Promise<wire.Typed> {
    // A code editor draws its text with the next frame.
    await (this.typingCode ? nextFrame().then(nextFrame) : nextTask());
    const strayed = this.guard.release() !== undefined;
    const element = this.current(target.id);
    return element
      ? { ...this.typist.readBack(element, strayed), reacted: this.live.mutations !== this.mutationsBeforeKeys }
      : { value: "", gone: true, strayed };
  }

  async choose(request: wire.ChooseRequest): Promise<wire.Choice> {
    const found = this.usable(request.id);
    const native = found.element.localName === "select";
    return choose(native ? await this.reach(request.id) : found, request, this.live.model);
  }

  scroll(request: wire.ScrollRequest): wire.Scrolled {
    const named = request.id ? this.targets.resolve(request.id).element : undefined;
    this.settler.begin();
    return scroll(request, named, this.live.model);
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
    return { input: input !== undefined, multiple: input?.multiple ?? false };
  }

  /** The thing for an id, if it may be acted on. */
  usable(id: string): Thing {
    const thing = this.targets.resolve(id, true);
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

  private beginOn(thing: Thing): void {
    this.settler.begin();
    // Choosing an option is still work on its list.
    if (thing.kind !== "option") this.relations.actor = isField(thing) ? thing.id : undefined;
  }

  private current(id: string): Element | undefined {
    try {
      return this.targets.resolve(id).element;
    } catch {
      return undefined;
    }
  }

  private checkPress(aimed: Thing, request: wire.AimRequest, event: MouseEvent): wire.Refusal | undefined {
    try {
      const { element } = this.live.isCurrent() ? aimed : this.targets.resolve(request.id, true);
      const hit = elementAt(event.clientX, event.clientY);
      if (accepts(hit, element) || (request.offset && element.contains(hit))) return undefined;
      return hit?.contains(element) ? MOVED : this.aimer.covered(request.id, hit).refusal;
    } catch (error) {
      return error instanceof Refused ? error.refusal : MOVED;
    }
  }
}
