// The person's keys. A hidden field takes them, since only a field gets pastes, input methods and a phone's keyboard.

import type { Send } from "./messages";

const MAX_PASTE = 100_000;
// A phone sends nothing for a backspace in an empty field.
const FILLER = " ";
const NOT_FOR_THE_PAGE = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Dead|Process|Unidentified|F\d+)$/;

export function modifiersOf(event: KeyboardEvent | MouseEvent): string[] {
  // The two browsers may be on different systems.
  const held = { ControlOrMeta: event.ctrlKey || event.metaKey, Alt: event.altKey, Shift: event.shiftKey };
  return Object.entries(held).flatMap(([name, down]) => (down ? [name] : []));
}

export function listenToKeys(field: HTMLTextAreaElement, send: Send, warn: (text: string) => void): void {
  const reset = (): void => {
    field.value = FILLER;
  };
  const pressKey = (text: string, modifiers: string[] = []): void => send({ type: "key", text, modifiers });
  const flush = (): void => {
    if (field.value === "") pressKey("Backspace");
    const entered = field.value.startsWith(FILLER) ? field.value.slice(FILLER.length) : field.value;
    if ([...entered].length === 1) pressKey(entered === "\n" ? "Enter" : entered);
    else if (entered) send({ type: "text", text: entered });
    reset();
  };
  reset();
  field.addEventListener("keydown", (event) => {
    if (event.key === "F6") field.blur();
    if (event.isComposing || NOT_FOR_THE_PAGE.test(event.key) || isPaste(event)) return;
    event.preventDefault();
    pressKey(event.key, typesCharacter(event) ? [] : modifiersOf(event));
  });
  field.addEventListener("paste", (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length > MAX_PASTE) warn("That is too long to paste. The limit is 100,000 characters.");
    else if (text) send({ type: "text", text });
  });
  field.addEventListener("input", (event) => (event as InputEvent).isComposing || flush());
  field.addEventListener("compositionend", flush);
}

function isPaste(event: KeyboardEvent): boolean {
  const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
  return (shortcut && event.key.toLowerCase() === "v") || (event.shiftKey && event.key === "Insert");
}

/** Shift, AltGr and a Mac's Option key only choose the character. */
function typesCharacter(event: KeyboardEvent): boolean {
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  return [...event.key].length === 1 && !isShortcut;
}
