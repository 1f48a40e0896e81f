// Replaces one place in a field or an editor, and checks that the whole text is then what it should be.

import { Refused } from "../act/refusal";
import { paste } from "../act/selection";
import { refuseUnlessEditable, takeFocus } from "../act/typing";
import { isCodeEditor, isKnownInPart, isLinked, isTerminal } from "../page/code-editors";
import { fieldValue } from "../page/layout";
import { squeeze } from "../page/text";
import { isNativeField } from "../read/roles";
import { shownValue } from "../read/secrets";
import type { Field } from "../widgets/field";
import { frame, type Procedure, press, settle } from "../widgets/steps";
import { ask } from "./link";
import { applied, type Change, exactPlace, narrowed, richChanges } from "./place";
import { RichText } from "./rich-text";
import { positionIn } from "./typing";

export function* edit(field: Field, old: string, replacement: string): Procedure {
  const { element, id } = field;
  refuseUnlessEditable(field.entity);
  if (isTerminal(element)) throw new Refused("not_editable", `${id} is a terminal. Use type and press.`);
  if (shownValue(element) !== fieldValue(element))
    throw new Refused("blocked", `${id} holds a secret. Replace all of it, with type and clear.`);
  if (isKnownInPart(element) || (isCodeEditor(element) && !isLinked(element))) {
    const message = `All of ${id}'s text cannot be had, so the place cannot be found. Use type, or the editor's own search.`;
    throw new Refused("not_editable", message);
  }
  if (isCodeEditor(element)) yield* editCode(field, old, replacement);
  else if (isNativeField(element)) yield* editField(field, old, replacement);
  else yield* editRichText(field, old, replacement);
}

function changeIn(text: string, old: string, replacement: string, id: string): Change {
  const from = exactPlace(text, old, id);
  return { from, to: from + old.length, text: replacement };
}

/** A refusal comes before the focus moves. The change is found again after, since a field may show other text then. */
function* focusFor<T>(field: Field, find: () => T): Procedure<T> {
  find();
  takeFocus({ ...field.entity, element: field.element });
  yield settle;
  return find();
}

function* editCode(field: Field, old: string, replacement: string): Procedure {
  const change = yield* focusFor(field, () => changeIn(field.typed, old, replacement, field.id));
  const before = field.typed;
  ask(field.element, "replace", positionIn(before, change.from), positionIn(before, change.to), change.text);
  yield frame;
  yield settle;
  verify(field, before, applied(before, change), field.typed);
}

function* editField(field: Field, old: string, replacement: string): Procedure {
  const whole = yield* focusFor(field, () => changeIn(field.typed, old, replacement, field.id));
  const [input, before] = [field.element as HTMLInputElement, field.typed];
  const expected = applied(before, whole);
  if (expected === before) return;
  if (input.localName === "input" && replacement.includes("\n"))
    throw new Refused("invalid_argument", `${field.id} holds one line, so new can have no line end.`);
  if (input.maxLength >= 0 && expected.length > Math.max(input.maxLength, before.length))
    throw new Refused("not_editable", `${field.id} takes at most ${input.maxLength} characters. Nothing was changed.`);
  // Email and number fields can select only all of their text.
  const change = input.selectionStart === null ? { from: 0, to: 0, text: expected } : narrowed(before, whole);
  if (input.selectionStart === null) input.select();
  else input.setSelectionRange(change.from, change.to);
  yield change.text ? { do: "insert", text: change.text, within: input } : press("Backspace", input);
  verify(field, before, expected, field.typed);
  yield* field.blur(input);
  if (field.isGone) field.notes.push("It closed when it lost the focus. See whether the page kept the change.");
  else verify(field, before, expected, field.typed);
}

function* editRichText(field: Field, old: string, replacement: string): Procedure {
  const read = (): RichText => new RichText(field.element);
  const changes = yield* focusFor(field, () => {
    const text = read();
    const found = richChanges(text.text, old, replacement, field.id);
    for (const change of found) rangeFor(text, change, field.id);
    return found;
  });
  const before = read().text;
  let expected = before;
  for (const change of changes) {
    yield* select(field, () => rangeFor(read(), change, field.id));
    // Enter may send a message, and editors misplace a line end that is inserted. All of them take a paste.
    if (change.text.includes("\n") && paste(change.text)) yield settle;
    else
      yield change.text
        ? { do: "insert", text: change.text, within: field.element }
        : press("Backspace", field.element);
    expected = applied(expected, change);
    verify(field, linesOf(before), linesOf(expected), linesOf(read().text));
  }
}

function rangeFor(text: RichText, { from, to }: Change, id: string): Range {
  const range = text.rangeOf(from, to);
  if (!range)
    throw new Refused("not_editable", `That part of ${id} cannot be edited as text. Click it to see what opens.`);
  return range;
}

/** An editor learns of the selection from an event, and may put its own back. */
function* select(field: Field, find: () => Range): Procedure {
  const range = find();
  const wanted = range.toString();
  range.startContainer.parentElement?.scrollIntoView({ block: "nearest", behavior: "instant" });
  getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  yield frame;
  yield settle;
  const held = selectedIn(field.element);
  const fromStart = (end: AbstractRange): string => {
    const lead = new Range();
    lead.setStart(field.element, 0);
    lead.setEnd(end.endContainer, end.endOffset);
    return lead.toString();
  };
  const isEmpty = held?.collapsed && !range.collapsed;
  if (!held || isEmpty || !fromStart(held).endsWith(wanted) || fromStart(held).length !== fromStart(find()).length)
    throw new Refused("not_editable", `${field.id} would not keep the selection. Use read_page to see its text now.`);
}

function selectedIn(editor: Element): AbstractRange | undefined {
  const root = editor.getRootNode();
  const selection = (root as Partial<Pick<Document, "getSelection">>).getSelection?.() ?? getSelection();
  return selection?.rangeCount ? selection.getRangeAt(0) : undefined;
}

function linesOf(text: string): string {
  return text.split("\n").map(squeeze).filter(Boolean).join("\n");
}

function verify({ id }: Field, before: string, expected: string, now: string): void {
  if (now === expected) return;
  if (now === before) throw new Refused("not_editable", `${id} did not take the change, and is as it was.`);
  let same = 0;
  while (now[same] === expected[same]) same++;
  const line = now.slice(0, same).split("\n").length;
  const message = `${id} changed, but not as asked: it differs from line ${line} on. Use read_page to see it.`;
  throw new Refused("not_editable", message);
}
