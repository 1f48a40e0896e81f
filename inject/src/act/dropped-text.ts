// A field for tags or for a choice may throw typed text away when it loses the focus. Its form must not go without it.

import type { Entity } from "../model/parts";
import { flatParent } from "../page/tree";
import type { Refusal } from "../protocol";

const MAX_WATCHED = 20;
// Tags and choices are drawn within this many levels of their field.
const WIDGET_LEVELS = 3;

interface Watched {
  id: string;
  /** The text around the field before anything was typed. */
  around: string;
  leftWithText: boolean;
}

export class DroppedText {
  private readonly watched = new Map<HTMLInputElement, Watched>();

  constructor() {
    window.addEventListener("blur", (event) => this.noteLeaving(event.composedPath()[0]), true);
  }

  watch({ element, id }: Entity): void {
    if (!(element instanceof HTMLInputElement) || !element.form) return;
    if (this.watched.size >= MAX_WATCHED) this.watched.clear();
    this.watched.set(element, { id, around: textAround(element), leftWithText: false });
  }

  forget({ element }: Entity): void {
    this.watched.delete(element as HTMLInputElement);
  }

  /** Says why a click must not send a form. It says so once. */
  objectTo(button: Element): Refusal | undefined {
    const { form, type } = button as HTMLButtonElement;
    // A click in another field changes nothing. Any other may be what takes the text up, as on an option.
    if (type !== "submit" && button.matches("input,select,textarea") && type !== "button") return undefined;
    const own = type === "submit" ? [...this.watched].filter(([field]) => field.form === form) : [];
    this.watched.clear();
    const dropped = own.find(
      ([field, { leftWithText, around }]) =>
        leftWithText && field.isConnected && field.value === "" && textAround(field) === around,
    );
    if (!dropped) return undefined;
    const advice = "Set it with fill_form, or repeat the click to go on without it.";
    const message = `${dropped[1].id} dropped the typed text when it lost the focus, so the form was not sent. ${advice}`;
    return { code: "not_editable", message };
  }

  private noteLeaving(target: EventTarget | undefined): void {
    const known = target instanceof HTMLInputElement && this.watched.get(target);
    if (!known) return;
    known.leftWithText = target.value !== "";
    // One that is emptied later, as when its form is reset, has dropped nothing.
    setTimeout(() => target.value !== "" && this.watched.get(target) === known && this.watched.delete(target));
  }
}

function textAround(field: HTMLInputElement): string {
  let box: Element = field;
  for (let up = 0; up < WIDGET_LEVELS && box !== field.form; up++) box = flatParent(box) ?? box;
  return (box as HTMLElement).innerText;
}
