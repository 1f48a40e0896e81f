// Reports what a person does in the page, as it happens, since a click may end the document.

import { locatorOf } from "../inspect/locator";
import type { Live } from "../model/live";
import { entityAround } from "../model/lookup";
import type { Model } from "../model/model";
import { attributeOf, type Entity, isControl } from "../model/parts";
import { chosenOptions, fieldValue } from "../page/layout";
import { closest, elementAt, focusedElement, inputType } from "../page/tree";
import type { PersonStep } from "../protocol";
import { controlOf } from "../read/labels";
import { optionText } from "../read/names";
import { takesText } from "../read/roles";
import { Banner } from "./overlay";

// As in asking.ts: a server that has gone must not leave a notice behind.
const ABANDONED_MS = 150_000;

export class Watching {
  private listeners: AbortController | undefined;
  private banner: Banner | undefined;
  private expiry: ReturnType<typeof setTimeout> | undefined;
  private send: (json: string) => void = () => {};
  /** Set while a click can only be the echo of a press or of Enter, which has been reported. */
  private echoing = false;

  constructor(private readonly live: Live) {}

  /** Reports to the global function of this name, which the driver supplies. */
  start(binding: string): void {
    this.send = (globalThis as unknown as Record<string, (json: string) => void>)[binding] ?? this.send;
    if (!this.listeners) {
      this.listeners = new AbortController();
      this.on("pointerdown", (event) => this.onPress(event));
      this.on("click", (event) => this.onClick(event));
      this.on("input", (event) => this.onInput(event));
      this.on("keydown", (event) => this.onKey(event));
      if (window === top) this.banner = new Banner("Recording your clicks and typing");
    }
    this.banner?.show();
    clearTimeout(this.expiry);
    this.expiry = setTimeout(() => this.stop(), ABANDONED_MS);
  }

  stop(): void {
    this.listeners?.abort();
    this.banner?.remove();
    this.listeners = this.banner = undefined;
  }

  private on<K extends keyof WindowEventMap>(type: K, handle: (event: WindowEventMap[K]) => void): void {
    addEventListener(type, (event) => event.isTrusted && handle(event), {
      capture: true,
      signal: this.listeners?.signal,
    });
  }

  private model(): Model {
    this.live.refresh();
    return this.live.model;
  }

  private report(kind: string, entity: Entity | undefined, values?: string[]): void {
    const target = entity && locatorOf(entity, this.live.model);
    const step: PersonStep = { kind, target, values: target?.secret ? undefined : values };
    this.send(JSON.stringify(step));
  }

  // Menus open on the press, and the click then lands elsewhere.
  private onPress(event: PointerEvent): void {
    this.echoing = true;
    const hit = elementAt(event.clientX, event.clientY);
    const label = closest(hit, (element) => element.matches("label,a,button"));
    if (event.button === 0) this.reportClick((label?.localName === "label" && controlOf(label)) || hit);
  }

  private onClick(event: MouseEvent): void {
    if (event.detail === 0 && !this.echoing) this.reportClick(focusedElement());
  }

  private reportClick(element: Element | null): void {
    const entity = element && entityAround(this.model(), element);
    if (!entity || !(isControl(entity) || attributeOf(entity, "clickable"))) return;
    // What is entered in these is reported instead.
    const entered = entity.element.localName === "select" || inputType(entity.element) === "file";
    const opensList = entity.role === "combobox" || entity.element.hasAttribute("readonly");
    if (!entered && (!takesText(entity.element) || opensList)) this.report("click", entity);
  }

  private onInput(event: Event): void {
    const first = event.composedPath()[0] as Element;
    // From outside a closed root only its host shows.
    const element = first.matches("input,select,textarea") ? first : focusedElement();
    const entity = element && entityAround(this.model(), element);
    if (!entity) return;
    if (entity.element.localName === "select")
      this.report("select", entity, chosenOptions(entity.element).map(optionText));
    else if (inputType(entity.element) === "file") this.report("upload", entity);
    else if (takesText(entity.element)) this.report("type", entity, [fieldValue(entity.element)]);
  }

  private onKey(event: KeyboardEvent): void {
    const field = focusedElement();
    const press = (): void => this.report("press", undefined, [event.key]);
    const inField = !!field && takesText(field) && !event.isComposing;
    this.echoing = inField;
    if (event.key === "Escape" || (event.key === "Enter" && inField && field.localName === "input")) press();
    else if (/^Arrow(Up|Down)$/.test(event.key) && field?.matches("[role=combobox]")) press();
    // A message box takes Enter as its Send button, and is empty afterwards.
    else if (event.key === "Enter" && inField)
      setTimeout(() => event.defaultPrevented && !fieldValue(field).trim() && press());
  }
}
