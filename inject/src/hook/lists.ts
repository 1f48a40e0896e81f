// A select's list is a window of its own, which no picture of the page shows. For a person in the live view, it is
// drawn in the page.

import { listen } from "./builtins";
import { hasDuty, onDuties } from "./line";

const IN_PAGE = "select:not([multiple],[size]),::picker(select){appearance:base-select!important}";

const roots = new Set<Document | ShadowRoot>();
let sheet: CSSStyleSheet | undefined;

export function installLists(): void {
  onDuties(() => {
    if (hasDuty("lists")) return;
    for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    roots.clear();
  });
}

export function listenForLists(): void {
  for (const type of ["pointerdown", "focusin"]) listen(window, type, drawInPage);
}

function drawInPage(event: Event): void {
  if (!hasDuty("lists")) return;
  const [select] = event.composedPath();
  if (!(select instanceof HTMLSelectElement)) return;
  const root = select.getRootNode() as Document | ShadowRoot;
  if (roots.has(root)) return;
  sheet ??= new CSSStyleSheet();
  sheet.replaceSync(IN_PAGE);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  roots.add(root);
}
