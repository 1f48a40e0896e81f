// Reads a page's colours, and changes them in a way that can be undone.

import { Refused } from "../act/refusal";
import type { Model } from "../model/model";
import { hex, luminance, paintOf, parseColor } from "../page/color";
import type { Entry, Theme, ThemeRequest } from "../protocol";
import { textsOf } from "./texts";

const MAX_COLORS = 6;
const MAX_VARIABLES = 40;
// At this luminance, black and white text stand out equally.
const MIDDLE_GREY = 0.18;
const MEDIA_HOOK = "prefers-color-scheme";
const SWITCH =
  /(?:^|[\s,(])(html|:root|body)?(?:\.((?:[\w-]+[-_])?dark(?:[-_](?:mode|theme))?)|\[([\w-]+)="?dark"?\])(?![\w\\-])/;
const FORCED: Record<string, Record<string, string>> = {
  dark: { background: "#16181c", text: "#e6e6e6", link: "#8ab4f8" },
  light: { background: "#ffffff", text: "#1a1a1a", link: "#0645ad" },
};

/** A class or an attribute that the page's own rules take for dark mode. */
interface Switch {
  host: Element;
  attribute: string;
  className?: string;
}

function* rulesOf(parent: CSSStyleSheet | CSSGroupingRule): Generator<CSSRule> {
  try {
    for (const rule of parent.cssRules) {
      yield rule;
      if (rule instanceof CSSGroupingRule) yield* rulesOf(rule);
    }
  } catch {
    // A sheet from another origin cannot be read.
  }
}

function hooksOf(): Map<string, Switch | undefined> {
  const hooks = new Map<string, Switch | undefined>();
  for (const rule of [...document.styleSheets, ...document.adoptedStyleSheets].flatMap((sheet) => [
    ...rulesOf(sheet),
  ])) {
    if (rule instanceof CSSMediaRule && rule.conditionText.includes(MEDIA_HOOK)) hooks.set(MEDIA_HOOK, undefined);
    const [found, on, className, attribute = "class"] =
      (rule instanceof CSSStyleRule && SWITCH.exec(rule.selectorText)) || [];
    // Elsewhere, a name such as btn-dark is the colour of one component.
    if (!found || (!on && className && !/^(theme[-_]|mode[-_])?dark/.test(className))) continue;
    const host = on === "body" ? document.body : document.documentElement;
    hooks.set(`${host.localName}${className ? `.${className}` : `[${attribute}=dark]`}`, {
      host,
      attribute,
      className,
    });
  }
  return hooks;
}

function variablesOf(): Entry[] {
  const style = getComputedStyle(document.body ?? document.documentElement);
  const names = [...(document.body ?? document.documentElement).computedStyleMap().keys()].filter((name) =>
    name.startsWith("--"),
  );
  const all = names.map((name) => ({ name, value: style.getPropertyValue(name) }));
  return all.filter(({ value }) => CSS.supports("color", value)).slice(0, MAX_VARIABLES);
}

function mostUsed(weights: Map<string, number>): string[] {
  return [...weights]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_COLORS)
    .map(([color]) => color);
}

export class Themer {
  private undo: (() => void)[] = [];

  constructor(private readonly model: Model) {}

  read(): Theme {
    const page = hex(paintOf(document.body ?? document.documentElement).background);
    const [backgrounds, texts] = [new Map([[page, 1]]), new Map<string, number>()];
    for (const [element, { length }] of textsOf(this.model)) {
      const paint = paintOf(element);
      backgrounds.set(hex(paint.background), (backgrounds.get(hex(paint.background)) ?? 0) + length);
      texts.set(hex(paint.text), (texts.get(hex(paint.text)) ?? 0) + length);
    }
    const dark = luminance(parseColor(mostUsed(backgrounds)[0] ?? page)) < MIDDLE_GREY;
    return {
      dark,
      backgrounds: mostUsed(backgrounds),
      texts: mostUsed(texts),
      variables: variablesOf(),
      hooks: [...hooksOf().keys()],
    };
  }

  /** Returns how the mode was reached. */
  apply({ mode, colors = [] }: ThemeRequest): string {
    for (const { name, value } of colors) {
      if (
        !/^(background|text|link|--[\w-]+)$/.test(name) ||
        !CSS.supports("color", value) ||
        /var\(|[;{}]|\/\*/.test(value)
      ) {
        throw new Refused(
          "invalid_argument",
          `${name}: ${value} cannot be set. Give a CSS colour for background, text, link or a --variable.`,
        );
      }
    }
    // A fade would show the old colours to the checks that follow.
    const still = this.addSheet("*{transition:none!important}");
    for (const undo of this.undo.splice(0).reverse()) undo();
    const how = mode ? this.reach(mode) : "";
    this.force(Object.fromEntries(colors.map(({ name, value }) => [name, value])));
    this.read();
    still();
    return how;
  }

  private reach(mode: string): string {
    const reached = (): boolean => this.read().dark === (mode === "dark");
    if (reached()) return "the page's own colours";
    for (const [name, hook] of hooksOf()) {
      if (hook) this.flip(hook, mode);
      if (hook && reached()) return name;
    }
    this.force(FORCED[mode] ?? {});
    return "forced colours, since the page has no such mode";
  }

  private flip({ host, attribute, className }: Switch, mode: string): void {
    const [was, had] = [host.getAttribute(attribute), !!className && host.classList.contains(className)];
    const set = (value: string | null): void =>
      value === null ? host.removeAttribute(attribute) : host.setAttribute(attribute, value);
    if (className) host.classList.toggle(className, mode === "dark");
    else set(mode);
    this.undo.push(() => (className ? host.classList.toggle(className, had) : set(was)));
  }

  private force({ background, text, link, ...variables }: Record<string, string>): void {
    const rules = Object.entries(variables).map(([name, value]) => `:root,body{${name}:${value}!important}`);
    if (background) rules.push(`:where(:not(img,video,canvas,svg,svg *)){background-color:${background}!important}`);
    if (text) rules.push(`*{color:${text}!important}`);
    if (link) rules.push(`a[href],a[href] *{color:${link}!important}`);
    if (rules.length > 0) this.undo.push(this.addSheet(`@layer{${rules.join("")}}`));
  }

  /** Returns the function that takes the sheet away. */
  private addSheet(css: string): () => void {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    const roots = [...this.model.roots];
    for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    return (): void => {
      for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    };
  }
}
