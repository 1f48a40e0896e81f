// Chooses the procedure for a field by what kind of field it is.

import type { Actions } from "../act/actions";
import { Refused } from "../act/refusal";
import { isTextField } from "../act/typing";
import { edit } from "../editors/edit";
import { isSubmitButton } from "../forms/groups";
import type { Live } from "../model/live";
import type { Entity } from "../model/parts";
import { chosenOptions, fieldValue } from "../page/layout";
import { attribute, inputType } from "../page/tree";
import type * as wire from "../protocol";
import { CONTROL_SELECTOR, takesText } from "../read/roles";
import { namedCells } from "../tables/cell";
import { editCell } from "../tables/cell-editing";
import { trails } from "./box";
import { Chooser } from "./choose";
import { partnerOf, setMoments } from "./dates/date-field";
import { parseMoments } from "./dates/moments";
import { Field } from "./field";
import { OptionList } from "./list";
import { fold, holdsWords } from "./matching";
import { chooseNative } from "./native-select";
import { iconsIn, lineage, rectOf, textIn } from "./on-screen";
import { clickOption, LIST, type Option } from "./options";
import { Runner } from "./runner";
import { slide } from "./slider";
import { NoSuchOption, type Procedure } from "./steps";
import { chooseRadio, toggle, toggleState } from "./toggles";

const MAX_REMEMBERED = 200;
const MAX_SUGGESTED = 10;
const MAX_WIDENING = 4;
const MAX_FIELD_HEIGHT = 120;
const POPS_UP = "[aria-haspopup]:not([aria-haspopup=false]),[aria-autocomplete]:not([aria-autocomplete=none])";

/** Reads a field's value, to tell later whether it has changed. */
type Reading = () => string;

export class Setter {
  readonly runner: Runner;
  private readonly settled = new Map<string, () => boolean>();

  constructor(
    private readonly live: Live,
    private readonly actions: Actions,
  ) {
    this.runner = new Runner(actions.held, actions.guard);
  }

  async start(request: wire.SetRequest): Promise<wire.Step> {
    const { actions } = this;
    const found = actions.usable(request.id);
    const mustBeClear = found.element.localName === "select" || request.mode === "edit";
    const entity = mustBeClear ? await actions.reach(request.id) : widened(found, request);
    actions.beginOn(entity);
    return this.runner.start(this.set(new Field(entity, this.live, (id) => actions.current(id)), request));
  }

  /** Whether a field no longer holds what it was set to. */
  hasChanged(id: string): boolean {
    return this.settled.get(id)?.() ?? false;
  }

  private *set(field: Field, request: wire.SetRequest): Procedure<wire.Step> {
    this.settled.delete(request.id);
    const values = this.asRange(field, request) ?? request.values;
    const read = yield* this.route(field, { ...request, values });
    if (read) {
      if (this.settled.size > MAX_REMEMBERED) this.settled.clear();
      const value = read();
      this.settled.set(request.id, () => !field.isGone && read() !== value);
    }
    return { do: "done", notes: field.notes, tookNext: values !== request.values };
  }

  /** The two ends of one picker are set together, since it drops a start that has no end. */
  private asRange(field: Field, { values, next }: wire.SetRequest): string[] | undefined {
    if (!next || values.length !== 1 || next.values.length !== 1) return undefined;
    const both = [...values, ...next.values];
    const isPair = parseMoments(both.join("/"))?.length === 2 && partnerOf(field.element, true);
    return isPair && isPair === this.actions.current(next.id) ? both : undefined;
  }

  private *route(field: Field, request: wire.SetRequest): Procedure<Reading | undefined> {
    const { element, entity, id } = field;
    const { values, index, mode } = request;
    const value = values[0] ?? "";
    if (mode === "edit") return void (yield* edit(field, value, values[1] ?? ""));
    if (mode !== "select" && namedCells.has(element) && !isTextField(entity)) {
      if (request.secret)
        throw new Refused("invalid_argument", "Open the cell's editor, and type the secret into that.");
      return void (yield* editCell(field, value, mode === "cell" && request.appends === true));
    }
    if (mode === "cell") return void (yield { do: "type" });
    if (element.localName === "select" && mode !== "type") {
      yield* chooseNative(field, values, index);
      return () =>
        chosenOptions(field.element)
          .map((option) => option.value)
          .join("\n");
    }
    const moments = request.secret ? undefined : parseMoments(values.join("/"));
    const mayBeDate = mode !== "select" || !isList(field) || element.ariaHasPopup === "dialog";
    if (moments && mayBeDate && (yield* setMoments(field, moments, request))) return () => field.shown().join("\n");
    const isSlider = entity.role === "slider" || (!takesText(element) && element.hasAttribute("aria-valuenow"));
    if (mode === "type" && !isSlider) return void (yield { do: "type" });
    const isRadio = entity.tag === "rad" || element.matches("[role=radiogroup],fieldset");
    const isToggle = !isList(field) && (entity.tag === "chk" || toggleState(element) !== "");
    const isText = takesText(element) && (request.secret || (field.isEditable && (!isList(field) || !values.join(""))));
    if (!isSlider && !isRadio && !isToggle && (mode === "select" || !isText) && inputType(element) !== "file")
      return yield* this.choose(field, request);
    if (values.length > 1 && isText && !request.secret) return yield* this.choose(field, request);
    if (values.length > 1) throw new Refused("invalid_argument", `${id} takes one value, not several.`);
    if (inputType(element) === "file") throw new Refused("invalid_argument", `${id} takes files. Use upload.`);
    if (index !== undefined) throw notAList(id);
    if (isSlider) {
      yield* slide(field, value);
      return () => attribute(field.element, "aria-valuenow") + field.typed;
    }
    if (isRadio) {
      const radio = yield* chooseRadio(field, value);
      return () => (radio.isConnected ? toggleState(radio) : "true");
    }
    if (isToggle) {
      if (mode === "select") throw notAList(id);
      yield* toggle(field, value);
      return () => toggleState(field.element);
    }
    yield* this.type(field, request);
    return () => fieldValue(field.element);
  }

  private *choose(field: Field, { values, index, mode }: wire.SetRequest): Procedure<Reading | undefined> {
    if (field.entity.role === "textbox" && !takesText(field.element) && mode === "fill") {
      // A field that is drawn by script, and takes keys.
      return void (yield { do: "type" });
    }
    if (!mayOpen(field)) throw notAList(field.id);
    yield* new Chooser(field, mode === "fill").choose(values, index);
    const holdsValue = field.entity.tag === "inp" || field.entity.tag === "sel";
    return holdsValue ? () => field.shown().join("\n") : undefined;
  }

  private *type(field: Field, { values, secret }: wire.SetRequest): Procedure {
    const before = field.typed;
    const list = secret || field.element.localName !== "input" ? undefined : new OptionList(field);
    yield { do: "type" };
    if (list && (yield* takeSuggestion(list, values[0] ?? ""))) return;
    const entry = this.actions.typist.entry;
    const suggested = list?.options().map((option) => option.text) ?? [];
    for (const part of [field.box, ...(entry?.boxes ?? [])]) yield* field.blur(part);
    if (!field.isGone) checkCompletion(field, values[0] ?? "", suggested);
    if (field.isGone || !entry?.isLost(field.element)) return;
    const value = values[0] ?? "";
    if (!field.typed && field.shown().some((text) => holdsWords(text, value))) return;
    const isDropped = field.typed === before || !field.typed;
    if (isDropped && value && !secret && field.element.localName === "input") {
      // It may be a list that does not say so, or want Enter.
      try {
        return yield* new Chooser(field, true).choose(values);
      } catch (error) {
        if (!(error instanceof NoSuchOption) || error.offered.length > 0) throw error;
      }
    }
    const message = `${field.id} holds ${field.describe()}, which is not what was typed. Use get_field to see what it accepts.`;
    throw new Refused("not_editable", message);
  }
}

/** A field that does not say that it has a list may still take only what is picked from one. */
function* takeSuggestion(list: OptionList, value: string): Procedure<boolean> {
  const { field } = list;
  const isOffer = (option: Option): boolean =>
    option.role === "option" || getComputedStyle(option.label).cursor === "pointer";
  const offers = list.options().filter((option) => fold(option.text) === fold(value) && isOffer(option));
  const [offer] = offers;
  // A link would leave the form.
  if (!offer || offers.length > 1 || offer.label.closest("a[href]:not([href^='#'])")) return false;
  yield clickOption(offer, field.id);
  yield* list.popup.leave();
  return field.isGone || field.shown().some((text) => holdsWords(text, value));
}

/** A field may take its first suggestion when it is left, which is right only if no other fits as well. */
function checkCompletion(field: Field, value: string, suggested: string[]): void {
  const taken = suggested.find((text) => fold(text) === fold(field.typed));
  if (!taken || fold(taken) === fold(value) || !fold(taken).includes(fold(value))) return;
  const rivals = suggested.filter((text) => text !== taken && holdsWords(text, value));
  if (rivals.length === 0 && holdsWords(taken, value)) {
    field.notes.push(`"${taken}" was chosen for "${value}".`);
    return;
  }
  const offered = suggested.slice(0, MAX_SUGGESTED).join(" | ");
  throw new Refused("ambiguous", `${field.id} made "${taken}" of "${value}". Give one of these whole: ${offered}`);
}

/** A list with no role is often listed only by the value or the chip that it shows. */
function widened(entity: Entity, { mode }: wire.SetRequest): Entity {
  const { element } = entity;
  if (mode === "type" || namedCells.has(element) || element.matches(`${CONTROL_SELECTOR},[tabindex],[role],fieldset`))
    return entity;
  const owner = lineage(element, MAX_WIDENING).find((box) => box.matches("[role=combobox],[tabindex='0']"));
  return owner && rectOf(owner).height <= MAX_FIELD_HEIGHT ? { ...entity, element: owner } : entity;
}

function notAList(id: string): Refused {
  return new Refused("invalid_argument", `${id} is not a list of options. Click it and choose from what opens.`);
}

function isList({ element, entity }: Field): boolean {
  if (element.matches(`${LIST},[role=option],[role=treeitem]`)) return true;
  if (takesText(element) && element.localName !== "input") return false;
  return entity.role === "combobox" || element.matches(POPS_UP) || !!element.parentElement?.matches("[role=combobox]");
}

/** Whether a click may be taken to open a list. It must not press a button that does something else. */
function mayOpen(field: Field): boolean {
  const { element, entity } = field;
  if (isList(field) || element.hasAttribute("aria-expanded") || element.localName === "input") {
    return takesText(element) || element.localName !== "input";
  }
  if (isSubmitButton(element) || (entity.href && !/^(#|javascript:)/.test(entity.href))) return false;
  if (lineage(element, 2).some((box) => box.matches(POPS_UP))) return true;
  const hasCaret = iconsIn(field.box).some((icon) => trails(icon, field.box)) || /[▾▼⌄˅]$/.test(textIn(element));
  const isDrawnAsField = entity.tag !== "btn" || !element.matches("button,a,[role=button]");
  return (
    isDrawnAsField || (textIn(element) !== "" && (hasCaret || getComputedStyle(element, "::after").content !== "none"))
  );
}
