// Commits an ISO date, time or range in a picker: by its segments, in its own format, or through its calendar.

import { Refused } from "../../act/refusal";
import { fieldValue } from "../../page/layout";
import { attribute, inputType } from "../../page/tree";
import type { SetRequest } from "../../protocol";
import { takesText } from "../../read/roles";
import { fieldsIn, isFramed } from "../box";
import type { Field } from "../field";
import { lineage, onSameRow, rectOf, seenWithin, textIn } from "../on-screen";
import { Popup } from "../popup";
import { click, isRefusal, overtype, type Procedure, until } from "../steps";
import { Calendar } from "./calendar";
import { type Format, formatOfPattern, formatOfSample } from "./format";
import { isoOf, type Moment, showsMoment } from "./moments";
import { segmentsAround, setSegments } from "./segments";

const OPENING_MS = 150;
const COMMITTING_MS = 200;
const TIME_SAMPLES = ["13:00", "01:00 PM", "13:00:00", "1:00 pm"];

/** False if the field is no picker, and so is to be set as any other. */
export function* setMoments(field: Field, moments: Moment[], { mode, appends }: SetRequest): Procedure<boolean> {
  const { element, entity } = field;
  if (/^(date|time|datetime-local|month|week)$/.test(inputType(element))) return false;
  const sets = segmentsAround(element, moments.length);
  if (sets.length > 0) {
    yield* setSegments(field, sets, moments);
    return true;
  }
  const isInput = /^(text|tel|search)$/.test(inputType(element));
  const isOpener =
    !takesText(element) && (entity.role === "combobox" || element.matches("[aria-haspopup],[aria-expanded]"));
  const showsDate = entity.tag === "btn" && mode === "fill" && /\d/.test(textIn(element));
  if (!isInput && !isOpener && !showsDate) return false;
  if (appends && field.typed && !/\d\D+\d|[_-]{2}/.test(field.typed)) return false;
  return yield* new Picker(field, moments).set();
}

/** The input for the end of a range whose start is an element. If `surely`, they must be drawn as one field. */
export function partnerOf(start: Element, surely: boolean): Element | undefined {
  if (inputType(start) !== "text") return undefined;
  for (const box of lineage(start, 5).slice(1)) {
    const [first, second, third] = fieldsIn(box);
    if (!second) continue;
    if (first !== start || third || inputType(second) !== "text" || !onSameRow(rectOf(start), rectOf(second))) break;
    const isOneField =
      !isFramed(start) && lineage(box, 1).some((outer) => isFramed(outer) && rectOf(outer).height < 80);
    return !surely || isOneField ? second : undefined;
  }
  return undefined;
}

class Picker {
  private readonly popup: Popup;
  private readonly calendar: Calendar;
  private readonly partner: Element | undefined;
  private readonly before: string[];

  constructor(
    private readonly field: Field,
    private readonly moments: Moment[],
  ) {
    this.popup = new Popup(field);
    this.calendar = new Calendar(field, this.popup);
    this.partner = moments.length > 1 ? partnerOf(field.element, false) : undefined;
    this.before = this.texts();
  }

  private get inputs(): Element[] {
    return this.partner ? [this.field.element, this.partner] : [this.field.element];
  }

  private texts(): string[] {
    return takesText(this.field.element) ? this.inputs.map(fieldValue) : [this.field.shown().join(" ")];
  }

  private holds(): boolean {
    const texts = this.texts();
    return this.field.isGone || this.moments.every((moment, i) => showsMoment(texts[i] ?? texts[0] ?? "", moment));
  }

  private format(): Format | undefined {
    const { element } = this.field;
    // A mask shows its pattern as the value.
    const hints = [attribute(element, "placeholder"), this.field.typed];
    return hints.map(formatOfPattern).find((format) => format?.(this.moments[0] as Moment));
  }

  *set(): Procedure<boolean> {
    try {
      const outcome = yield* this.tryEachWay();
      if (outcome !== "failed") return outcome === "set";
      const { field, moments } = this;
      const isHalf = moments.length === 1 && partnerOf(field.element, true);
      const advice = isHalf ? "For a range, give both ends as START/END." : "Click it and see what it offers.";
      throw new Refused("not_editable", `${field.id} did not take ${moments.map(isoOf).join("/")}. ${advice}`);
    } catch (error) {
      if (isRefusal(error)) yield* this.undo();
      if (error instanceof Refused) error.refusal.message += ` It shows ${this.field.describe()}.`;
      throw error;
    }
  }

  private *tryEachWay(): Procedure<"set" | "failed" | "no picker"> {
    const { field, moments } = this;
    const hasDate = moments.every((moment) => moment.date);
    const known = this.format();
    if (known && (yield* this.typeAs(known))) return "set";
    if (!hasDate && !field.isEditable) return "no picker";
    if ((yield* this.openCalendar()) && hasDate) return (yield* this.pickDays()) ? "set" : "failed";
    if (known) return "failed";
    const revealed = this.format();
    if (revealed) return (yield* this.typeAs(revealed)) ? "set" : "failed";
    const hasPopup = this.popup.roots().some((root) => seenWithin(root).some((part) => this.isPopupPart(part)));
    if (!field.isEditable || (!hasPopup && !this.partner)) return "no picker";
    // Only forms that cannot be misread are tried.
    const samples = hasDate ? [] : TIME_SAMPLES.map((sample) => formatOfSample(sample) as Format);
    for (const format of [isoOf, ...samples.slice(1)]) if (yield* this.typeAs(format)) return "set";
    return "failed";
  }

  private isPopupPart(part: Element): boolean {
    const isPart = part.childElementCount === 0 && /\d/.test(part.textContent ?? "") && this.popup.liesBeside(part);
    if (isPart) this.popup.note(part);
    return isPart;
  }

  private *openCalendar(): Procedure<boolean> {
    const { field, calendar, popup } = this;
    if (calendar.isOpen) return true;
    yield* popup.open();
    if (yield* until(() => calendar.isOpen, popup.roots().length > 0 ? OPENING_MS : 0)) return true;
    const box = field.box === field.element ? (field.element.parentElement ?? field.box) : field.box;
    const buttons = seenWithin(box).filter((part) => part.matches("button[aria-haspopup],button[aria-expanded]"));
    const button = buttons.length === 1 && fieldsIn(box).length === 1 ? buttons[0] : undefined;
    if (!button || button === field.element || popup.roots().length > 0) return false;
    yield click(button, `The button of ${field.id}`);
    return yield* until(() => calendar.isOpen, OPENING_MS);
  }

  /** Types the moments. Leaving commits them in most pickers, and the others want Enter. */
  private *typeAs(format: Format): Procedure<boolean> {
    const texts = this.moments.map(format);
    if (!this.field.isEditable || texts.length !== this.inputs.length || texts.includes(undefined)) return false;
    for (const withEnter of [false, true]) {
      for (const [i, input] of this.inputs.entries()) {
        const text = texts[i] as string;
        // Key by key, a picker would take each half-typed date for the value. A mask needs the keys.
        yield* overtype(input, this.field.id, text, "insert");
        if (fieldValue(input) !== text) yield* overtype(input, this.field.id, text);
        if (withEnter) yield { do: "enter", within: input };
      }
      yield* this.leave();
      if (this.holds() && this.agrees(texts)) return true;
    }
    return false;
  }

  /** A picker that swapped the day and the month has the same numbers in another order. */
  private agrees(typed: (string | undefined)[]): boolean {
    const numbers = (text = ""): number[] => (text.match(/\d+/g) ?? []).map(Number).slice(0, 3);
    return this.texts().every((text, i) => {
      const [shown, wanted] = [numbers(text), numbers(typed[i])];
      const isSwapped = shown[0] !== shown[1] && shown[0] === wanted[1] && shown[1] === wanted[0];
      return !isSwapped;
    });
  }

  private *pickDays(): Procedure<boolean> {
    const { calendar, moments, field } = this;
    for (const confirms of [false, true]) {
      for (const [i, { date }] of moments.entries()) {
        if (i > 0 && !calendar.isOpen && this.partner) yield click(this.partner, `The end of ${field.id}`);
        else if (i > 0 && !calendar.isOpen)
          throw new Refused("invalid_argument", `${field.id} takes one date, not a range.`);
        else if (i === 0 && !(yield* this.openCalendar())) return false;
        if (date) yield* calendar.pick(date);
      }
      // The field now shows how it writes a date that is known, and the time is typed in that form.
      const format = formatOfSample(field.typed, moments[0]?.date);
      if (moments.some((moment) => moment.time) && format && (yield* this.typeAs(format))) return true;
      const confirmation = confirms || !this.holds() ? calendar.confirmation() : undefined;
      if (confirmation) yield confirmation;
      const couldConfirm = !confirmation && calendar.confirmation() !== undefined;
      const wasChosen = moments.length === 1 && this.before.some((text) => showsMoment(text, moments[0] as Moment));
      yield* this.leave();
      if (yield* until(() => this.holds(), COMMITTING_MS)) return true;
      // A click on the chosen day may have cleared it.
      if (!couldConfirm && !wasChosen) break;
    }
    return false;
  }

  private *leave(cancel = false): Procedure {
    // Looking at the calendar also tells the popup what it consists of.
    if (!this.calendar.isOpen)
      this.popup.roots().some((root) => seenWithin(root).some((part) => this.isPopupPart(part)));
    if (this.partner?.matches(":focus")) yield* this.field.blur(this.partner);
    yield* this.popup.leave(cancel);
  }

  private *undo(): Procedure {
    const { field, before } = this;
    yield* this.leave(true);
    if (!field.isEditable || this.texts().join() === before.join()) return;
    for (const [i, input] of this.inputs.entries()) yield* overtype(input, field.id, before[i] ?? "");
    yield* this.leave();
  }
}
