// The roles and states that custom elements give themselves through ElementInternals, which only the hook can see.

type Declared = Record<string, string | null>;

let ask: ((element: Element) => Declared) | undefined;
let known = new WeakMap<Element, Declared>();

/** Called when the page has set any, and again whenever it has set more. */
export function learnInternals(source: (element: Element) => Declared): void {
  ask = source;
  known = new WeakMap();
}

export function internalsOf(element: Element): Declared | undefined {
  if (!ask || !element.localName.includes("-")) return undefined;
  const declared = known.get(element) ?? ask(element);
  known.set(element, declared);
  return declared;
}
