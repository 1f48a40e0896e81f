// The field that a procedure sets.

import type { Live } from "../model/live";
import type { Entity } from "../model/parts";
import { fieldValue } from "../page/layout";
import { contains, focusedElement } from "../page/tree";
import { labelsOf } from "../read/labels";
import { takesText } from "../read/roles";
import { shownValue } from "../read/secrets";
import { isReadOnly } from "../read/states";
import { boxAround, type Chip, chipsOf } from "./box";
import { floatAround, isSeen, piecesIn } from "./on-screen";
import { type Procedure, settle } from "./steps";

const MAX_QUOTED = 300;

export class Field {
  readonly id: string;
  /** What the reply should say besides the new state. */
  readonly notes: string[] = [];
  private node: Element;

  constructor(
    readonly entity: Entity,
    readonly live: Live,
    /** The element that an id stands for now. */
    readonly find: (id: string) => Element | undefined,
  ) {
    this.id = entity.id;
    this.node = entity.element;
  }

  /** The field's element, also after the page has drawn it anew. */
  get element(): Element {
    if (!this.node.isConnected) this.node = this.find(this.id) ?? this.node;
    return this.node;
  }

  get box(): Element {
    return boxAround(this.element);
  }

  get isEditable(): boolean {
    const { element } = this;
    // A list that only takes the focus through its input keeps a phone's keyboard from coming up.
    return takesText(element) && !isReadOnly(element) && !element.matches("[role=combobox][inputmode=none]");
  }

  /** Whether the page took the field away, as it does when it goes on to its next step. */
  get isGone(): boolean {
    return !isSeen(this.box) && !this.element.checkVisibility();
  }

  /** The text in the field's own input. */
  get typed(): string {
    return takesText(this.element) ? fieldValue(this.element) : "";
  }

  get hasFocus(): boolean {
    return contains(this.box, focusedElement());
  }

  chips(): Chip[] {
    return chipsOf(this.element);
  }

  /** The texts that the field shows for its value. */
  shown(): string[] {
    const { element, box } = this;
    const labels = labelsOf(element);
    const isPopup = (part: Element): boolean =>
      part.matches("[role=listbox],[role=menu],[role=tree]") && !!floatAround(part, element);
    const pieces = piecesIn(box, (part) => isPopup(part) || (labels.includes(part) && !contains(part, element)));
    const own = element.matches("input,textarea") ? [this.typed] : [];
    return [...own, ...pieces.map((piece) => piece.text)].filter(Boolean);
  }

  /** The value, for a message. */
  describe(): string {
    const text = (takesText(this.element) && shownValue(this.element)) || this.shown().join(", ");
    if (text.length > MAX_QUOTED) return `${text.length} characters`;
    return text ? `"${text}"` : "nothing";
  }

  /** Takes the focus away. Some fields commit their value then, and others drop it. */
  *blur(part = this.box): Procedure {
    if (!contains(part, focusedElement())) return;
    (focusedElement() as HTMLElement).blur();
    yield settle;
  }
}
