// What a field opens: found by what the field declares and by what appears, and closed as a person would.

import { findLayers } from "../model/layers";
import type { Line } from "../model/parts";
import { elementOf } from "../model/viewport";
import { attribute, closest, contains, flatParent, focusedElement, referenced } from "../page/tree";
import type { Field } from "./field";
import { floatAround, isSeen, rectOf } from "./on-screen";
import { click, type Procedure, press, settle, until } from "./steps";

const MAX_GAP = 80;
const CLOSING_MS = 400;

export class Popup {
  /** The elements that showed something before it opened, and all that are around them. */
  private known = new Set<Element>();
  /** Parts of it that have been seen. It is open while one of them shows. */
  private readonly parts = new Set<Element>();

  constructor(private readonly field: Field) {
    const inUse = field.hasFocus || this.isExpanded;
    const front = inUse ? findLayers(field.live.model).front : [];
    this.remember(new Set(front.filter((line) => this.liesBeside(elementOf(line)))));
  }

  private get isExpanded(): boolean {
    return attribute(this.field.element, "aria-expanded") === "true";
  }

  private remember(except: Set<Line>): void {
    this.known = new Set();
    const lines = this.field.live.model.lines.filter((line) => !except.has(line));
    for (const start of [this.field.element, ...lines.map(elementOf)]) {
      for (let box: Element | null = start; box && !this.known.has(box); box = flatParent(box)) this.known.add(box);
    }
  }

  /** The boxes that the field names as its own. */
  declared(): Element[] {
    const { element } = this.field;
    // In the older pattern the combobox is a box around the input.
    const owners = [element, element.parentElement?.closest("[role=combobox]")].filter((owner) => !!owner);
    const named = owners.flatMap((owner) => [...referenced(owner, "aria-controls"), ...referenced(owner, "aria-owns")]);
    return named.filter((box) => !contains(box, element));
  }

  /** The boxes that are the field's own or have appeared. */
  roots(): Element[] {
    const { live, element } = this.field;
    live.refresh();
    const roots = new Set(this.declared().map((box) => floatAround(box, element) ?? box));
    for (const line of live.model.lines) {
      const start = elementOf(line);
      if (line.live || this.known.has(start)) continue;
      const root = closest(start, (box) => this.known.has(flatParent(box) as Element));
      if (root) roots.add(root);
    }
    const shows = (root: Element): boolean => root.checkVisibility({ opacityProperty: true });
    const all = [...roots].filter((root) => shows(root) || getComputedStyle(root).display === "contents");
    return all.filter((root) => !all.some((outer) => outer !== root && contains(outer, root)));
  }

  /** Whether an element is in a box that floats next to the field. */
  liesBeside(element: Element): boolean {
    const float = floatAround(element, this.field.element);
    if (!float) return false;
    const [a, b] = [rectOf(float), rectOf(this.field.box)];
    return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) < MAX_GAP;
  }

  note(part: Element): void {
    if (this.isExpanded || floatAround(part, this.field.element)) this.parts.add(part);
  }

  get isOpen(): boolean {
    return [...this.parts].some((part) => isSeen(part) && (this.isExpanded || floatAround(part, this.field.element)));
  }

  /** Clicks the field, or its button. If that shut a popup which was open unnoticed, it clicks again. */
  *open(opener = this.field.element): Procedure {
    const { live, id, element } = this.field;
    live.refresh();
    const before = live.model.lines.map(elementOf);
    const wasInUse = this.field.hasFocus || this.isExpanded;
    yield click(opener, id);
    if (!wasInUse || this.isExpanded || this.roots().length > 0) return;
    const shut = before.some((part) => !part.isConnected || (!part.checkVisibility() && !contains(part, element)));
    if (!shut) return;
    this.remember(new Set());
    yield click(opener, id);
  }

  /** Closes it and leaves the field. To `cancel` is to keep what is highlighted from being taken. */
  *leave(cancel = false): Procedure {
    const { field } = this;
    // Escape may also close a dialog around the field, so there it comes last.
    const inDialog = closest(field.element, (box) => box.matches("dialog,[role=dialog],[role=alertdialog]"));
    const escapeFirst = !inDialog && (cancel || !field.hasFocus);
    const ways = escapeFirst ? [this.escape, this.blur, this.pressBeside] : [this.blur, this.pressBeside, this.escape];
    for (const way of ways) if (this.isOpen) yield* way.call(this);
    yield* field.blur();
    if (!(yield* until(() => !this.isOpen, CLOSING_MS))) field.notes.push("Its popup is still open.");
  }

  private *blur(): Procedure {
    yield* this.field.blur();
  }

  private *escape(): Procedure {
    const focused = focusedElement();
    if (!focused || focused === document.body) (this.field.element as HTMLElement).focus({ preventScroll: true });
    yield press("Escape");
  }

  /** A real click could land on anything. This is heard only by what listens for a press outside the popup. */
  private *pressBeside(): Procedure {
    const { element } = this.field;
    const neutral = closest(element, (box) => box.matches("form,dialog,[role=dialog],main,body"));
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup"]) {
      const Kind = type.startsWith("pointer") ? PointerEvent : MouseEvent;
      neutral?.dispatchEvent(new Kind(type, { bubbles: true, composed: true, cancelable: true }));
    }
    yield settle;
  }
}
