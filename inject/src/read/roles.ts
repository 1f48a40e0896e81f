// Roles, after https://www.w3.org/TR/html-aam-1.0/ and https://www.w3.org/TR/wai-aria-1.2/.

import { isCodeEditor } from "../page/code-editors";
import { attribute, inputType } from "../page/tree";

function set(names: string): Set<string> {
  return new Set(names.split(" "));
}

/** The tag of each role that is a control. */
const CONTROL_TAGS = new Map<string, string>([
  ["button", "btn"],
  ["link", "link"],
  ["textbox", "inp"],
  ["searchbox", "inp"],
  ["spinbutton", "inp"],
  ["checkbox", "chk"],
  ["switch", "chk"],
  ["radio", "rad"],
  ["combobox", "sel"],
  ...[...set("tab menuitem menuitemcheckbox menuitemradio option slider treeitem progressbar meter video audio")].map(
    (role): [string, string] => [role, "elt"],
  ),
]);

const OTHER_ROLES = set(
  "alert alertdialog application article banner blockquote caption cell code columnheader complementary " +
    "contentinfo definition deletion dialog document emphasis feed figure form generic grid gridcell group heading " +
    "img insertion list listbox listitem log main marquee math menu menubar navigation none note paragraph " +
    "radiogroup region row rowgroup rowheader scrollbar search separator status strong subscript superscript table " +
    "tablist tabpanel term time timer toolbar tooltip tree treegrid",
);

const SYNONYMS = new Map([
  ["presentation", "none"],
  ["image", "img"],
  ["doc-noteref", "link"],
  ["doc-backlink", "link"],
  ["doc-biblioref", "link"],
  ["doc-glossref", "link"],
]);

const ELEMENT_ROLES = new Map(
  Object.entries({
    button: "button",
    summary: "button",
    textarea: "textbox",
    select: "combobox",
    progress: "progressbar",
    meter: "meter",
    img: "img",
    dialog: "dialog",
    output: "status",
    main: "main",
    nav: "navigation",
    aside: "complementary",
    search: "search",
    form: "form",
    article: "article",
    table: "table",
    tr: "row",
    td: "cell",
    th: "columnheader",
    li: "listitem",
    ul: "list",
    ol: "list",
    fieldset: "group",
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, "heading"])),
  }),
);

const INPUT_ROLES = new Map(
  Object.entries({
    button: "button",
    submit: "button",
    reset: "button",
    image: "button",
    checkbox: "checkbox",
    radio: "radio",
    range: "slider",
    number: "spinbutton",
    search: "searchbox",
    hidden: "none",
  }),
);

const NAMED_BY_CONTENT = set(
  "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio " +
    "row rowheader switch tab tooltip treeitem",
);

export const CONTROL_SELECTOR =
  "a[href],button,input,select,textarea,summary,[contenteditable]," +
  [...CONTROL_TAGS.keys()].map((role) => `[role=${role}]`).join(",");

export function roleOf(element: Element): string {
  const declared = attribute(element, "role");
  const implicit = implicitRole(element);
  if (!declared || isCodeEditor(element)) return implicit;
  for (const token of declared.toLowerCase().split(/\s+/)) {
    const role = SYNONYMS.get(token) ?? token;
    if (CONTROL_TAGS.has(role)) return role;
    if (role === "menu" && !implicit && opensMenu(element)) return "button";
    // A native control works whatever it calls itself.
    if (OTHER_ROLES.has(role)) return CONTROL_TAGS.has(implicit) ? implicit : role;
  }
  return implicit;
}

/** Some libraries give the role of a menu to what opens it. */
function opensMenu(element: Element): boolean {
  const saysSo = element.hasAttribute("aria-haspopup") || element.hasAttribute("aria-expanded");
  const mayBeButton = saysSo || (attribute(element, "tabindex") === "0" && element.childElementCount <= 2);
  return mayBeButton && !element.querySelector(`${CONTROL_SELECTOR},li,slot`) && !element.shadowRoot;
}

function implicitRole(element: Element): string {
  const name = element.localName;
  if (name === "a" || name === "area") {
    return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : "";
  }
  if (name === "input") return INPUT_ROLES.get(inputType(element)) ?? "textbox";
  if (name === "video" || name === "audio") return name;
  if (isEditingHost(element) || isCodeEditor(element)) return "textbox";
  return ELEMENT_ROLES.get(name) ?? "";
}

export function isEditingHost(element: Element): boolean {
  const editable = element.getAttribute("contenteditable");
  if (editable !== null) return editable.toLowerCase() !== "false";
  return element.localName === "body" && document.designMode === "on";
}

/** The tag under which a role is listed, if it is a control. */
export function controlTag(element: Element, role: string): string | undefined {
  if (role === "combobox" && takesText(element)) return "inp";
  return CONTROL_TAGS.get(role);
}

export function isNamedByContent(role: string): boolean {
  return NAMED_BY_CONTENT.has(role);
}

const NOT_TEXT = set("button submit reset image checkbox radio file hidden");

export function takesText(element: Element): boolean {
  if (element.localName === "input") return !NOT_TEXT.has(inputType(element));
  return element.localName === "textarea" || isEditingHost(element) || isCodeEditor(element);
}

export function isNativeField(element: Element): boolean {
  return element.localName === "input" || element.localName === "select" || element.localName === "textarea";
}

export function headingLevel(element: Element): number {
  return Number(attribute(element, "aria-level")) || Number(/^h(\d)$/.exec(element.localName)?.[1]) || 2;
}
