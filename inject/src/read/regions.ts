// Regions, from landmarks or, failing those, from what authors call such parts.

import { attribute } from "../page/tree";

const LANDMARKS = new Map(
  Object.entries({
    banner: "header",
    navigation: "nav",
    main: "main",
    complementary: "aside",
    contentinfo: "footer",
    search: "search",
    dialog: "dialog",
    alertdialog: "dialog",
  }),
);

const CUSTOMARY: [RegExp, string][] = [
  [/^(?:(?:site|page|global|app|main)[-_]?)?(?:header|masthead|top[-_]?bar)$/i, "header"],
  [/^(?:(?:site|page|global|app|main|top|primary)[-_]?)?(?:nav|navbar|navigation|menu|breadcrumbs?)$/i, "nav"],
  [/^(?:(?:site|page|left|right|main)[-_]?)?(?:sidebar|side[-_]bar|aside)$/i, "aside"],
  [/^(?:(?:site|page|global|app|main)[-_]?)?footer$/i, "footer"],
  [/^(?:main|content|main[-_]?content)$/i, "main"],
];

export interface Place {
  region: string;
  /** Inside main, an article or a section, where a header is not the page's. */
  sectioned: boolean;
}

/** The place that an element's content is in, given the place of the element. */
export function placeOf(element: Element, role: string, outer: Place): Place {
  if (outer.region === "dialog") return outer;
  // The result of an action stays in the content, whatever role it was given.
  const landmark = element.localName === "output" ? undefined : LANDMARKS.get(role);
  if (landmark) return { region: landmark, sectioned: true };
  const name = element.localName;
  if (role === "form") return formPlace(element, outer);
  if (outer.sectioned) return outer;
  if (name === "header" || name === "footer") return { region: name, sectioned: true };
  if (name === "article" || name === "section" || name === "li") return { region: outer.region, sectioned: true };
  if (name === "body" || name === "html") return outer;
  const customary = customaryRegion(element);
  if (!customary) return outer;
  // A wrapper called "content" often holds the whole page, footer and all.
  return { region: customary, sectioned: customary !== "main" };
}

function customaryRegion(element: Element): string | undefined {
  const names = `${attribute(element, "id")} ${attribute(element, "class")}`.trim();
  if (!/head|bar|nav|menu|crumb|side|foot|main|content/i.test(names)) return undefined;
  const tokens = names.split(/\s+/);
  return CUSTOMARY.find(([pattern]) => tokens.some((token) => pattern.test(token)))?.[1];
}

function formPlace(form: Element, outer: Place): Place {
  // Some frameworks wrap the whole page in one form.
  if (outer.region === "search" || form.querySelector("main,nav,article,footer,[role=main]")) return outer;
  const searches = form.querySelector("input[type=search],input[name=q]") && form.querySelectorAll("input").length < 4;
  if (searches) return { region: "search", sectioned: true };
  return outer.region === "main" ? { region: "form", sectioned: true } : outer;
}
