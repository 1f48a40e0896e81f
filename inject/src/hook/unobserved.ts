// Changes that no MutationObserver reports and that an isolated world cannot see: new shadow roots, edited style
// sheets, and what a custom element says of itself through ElementInternals.

import { after, listen, prototypeOf, quote, reader, signal, Tags, table, wrap, wrapSetter } from "./builtins";

// The rules that were handed out last are compared at each reading.
const MAX_HELD_RULES = 500;
const SHEET_EDITS: [owner: string, methods: string, setters: string][] = [
  ["CSSStyleSheet", "deleteRule removeRule replace replaceSync", ""],
  ["CSSGroupingRule", "insertRule deleteRule", ""],
  ["CSSStyleRule", "insertRule deleteRule", "selectorText style"],
  ["MediaList", "appendMedium deleteMedium", "mediaText"],
];

const textOfRule = reader<string>(CSSRule.prototype, "cssText");
const isHeld = new Tags<boolean>();
const held = table<{ rule: unknown; text: string }>();
let lastHeld = 0;
let [roots, closedRoots, sheetEdits, internalsChanges] = [0, 0, 0, 0];

export function installUnobserved(channel: string): void {
  wrap(
    Element.prototype,
    "attachShadow",
    after((_, __, root) => {
      roots++;
      if ((root as ShadowRoot).mode === "closed") closedRoots++;
    }),
  );
  const edited = after(() => sheetEdits++);
  for (const [owner, methods, setters] of SHEET_EDITS) {
    for (const name of methods.split(" ")) wrap(prototypeOf(owner), name, edited);
    for (const name of setters.split(" ")) wrapSetter(prototypeOf(owner), name, edited);
  }
  for (const name of ["style", "styleMap"]) wrap(CSSStyleRule.prototype, name, after(holdRule));
  installInternals(channel);
}

/** The counts of these changes so far, as the fields of a JSON object. */
export function unobservedCounts(): string {
  for (const key in held) compareRule(key);
  return `"roots":${roots},"closedRoots":${closedRoots},"sheetEdits":${sheetEdits},"internals":${internalsChanges}`;
}

/** A rule's declarations have no setter to wrap, so a rule that the page has taken hold of is watched. */
function holdRule(rule: unknown): void {
  if (isHeld.get(rule)) return;
  isHeld.set(rule, true);
  held[++lastHeld] = { rule, text: textOfRule(rule) };
  const oldest = lastHeld - MAX_HELD_RULES;
  if (oldest < 1) return;
  compareRule(oldest);
  isHeld.set(held[oldest]?.rule, false);
  delete held[oldest];
}

function compareRule(key: string | number): void {
  const entry = held[key];
  if (!entry) return;
  const text = textOfRule(entry.rule);
  if (text !== entry.text) sheetEdits++;
  entry.text = text;
}

function installInternals(channel: string): void {
  const owner = prototypeOf("ElementInternals");
  const declared = new Tags<Record<string, string | null>>();
  for (const property of Object.keys(owner ?? {}).filter((name) => /^(role|aria(?!.*Elements?$).*)$/.test(name))) {
    const attribute = property.replace(/^aria/, "aria-").toLowerCase();
    const read = reader<string | null>(owner as object, property);
    const note = after((internals) => {
      const values = declared.get(internals);
      if (values) values[attribute] = read(internals);
      internalsChanges++;
    });
    wrapSetter(owner, property, note);
  }
  wrap(
    HTMLElement.prototype,
    "attachInternals",
    after((element, _, internals) => {
      const values = declared.set(internals, table());
      listen(element, `${channel}?`, () => signal(`${channel}.`, quote(values)));
    }),
  );
}
