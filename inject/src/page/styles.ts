// Notices changes of style that no observer reports: of the sheets, of the media that they are for, and by animation.

import { animated, forgetRules, learnRules, rulesOf } from "./style-rules";

type Root = Document | ShadowRoot;

const MEDIA = [
  "print",
  "(prefers-color-scheme: dark)",
  "(prefers-reduced-motion: reduce)",
  "(prefers-contrast: more)",
  "(forced-colors: active)",
  "(hover: hover)",
  "(pointer: coarse)",
];
const TELLING =
  /^(opacity|visibility|display|content|color|fontSize|transform|scale|translate|clip|(max)?(height|width)|top|left|right|bottom|gridTemplate|--)/i;

function sheetsOf(roots: Iterable<Root>): Set<CSSStyleSheet> {
  const sheets = new Set<CSSStyleSheet>();
  for (const root of roots) {
    for (const sheet of root.styleSheets ?? []) sheets.add(sheet);
    for (const sheet of root.adoptedStyleSheets ?? []) sheets.add(sheet);
  }
  return sheets;
}

function signatureOf(sheet: CSSStyleSheet): string {
  return `${sheet.disabled} ${rulesOf(sheet)?.length} ${sheet.media.mediaText}`;
}

/** An imported sheet may arrive after its importer was read. Imports come first, but for names of layers. */
function imports(sheet: CSSStyleSheet): boolean {
  const first = rulesOf(sheet)?.[0];
  return first instanceof CSSImportRule || first instanceof CSSLayerStatementRule;
}

export class StyleWatch {
  private known = new Map<CSSStyleSheet, string>();
  private adopted = new WeakMap<Root, CSSStyleSheet[]>();
  private isTrusted = false;

  /** Takes in the sheets of a root met for the first time, before its content is read. */
  include(root: Root): void {
    if (!this.adopted.has(root)) this.adopted.set(root, [...(root.adoptedStyleSheets ?? [])]);
    for (const sheet of sheetsOf([root])) {
      if (this.known.has(sheet)) continue;
      this.known.set(sheet, signatureOf(sheet));
      learnRules(rulesOf(sheet));
    }
  }

  changed(roots: Set<Root>): boolean {
    const sheets = sheetsOf(roots);
    for (const sheet of sheets) if (this.known.get(sheet) !== signatureOf(sheet)) return true;
    for (const root of roots) if (this.adoptsOthers(root)) return true;
    // A sheet that left with its shadow root styled nothing else.
    for (const sheet of this.known.keys()) if (!sheets.has(sheet) && !sheet.ownerNode) return true;
    for (const sheet of this.known.keys()) if (!sheets.has(sheet)) this.known.delete(sheet);
    return false;
  }

  /** Has the next reading learn all rules again, since a script has edited some. */
  distrust(): void {
    this.isTrusted = false;
  }

  /** Prepares for a whole reading. Large sheets are slow to learn, so they are kept where others were only added. */
  reset(roots: Iterable<Root>): void {
    const sheets = sheetsOf(roots);
    const holds = ([sheet, signature]: [CSSStyleSheet, string]): boolean =>
      sheets.has(sheet) && signature === signatureOf(sheet) && !imports(sheet);
    this.adopted = new WeakMap();
    if (this.isTrusted && [...this.known].every(holds)) return;
    this.isTrusted = true;
    this.known.clear();
    forgetRules();
  }

  private adoptsOthers(root: Root): boolean {
    const [was, is] = [this.adopted.get(root) ?? [], root.adoptedStyleSheets ?? []];
    return was.length !== is.length || was.some((sheet, i) => sheet !== is[i]);
  }
}

let queries: MediaQueryList[] | undefined;

/** Changes whenever a media query may have a new answer. */
export function mediaSignature(): string {
  queries ??= MEDIA.map((query) => matchMedia(query));
  return [innerWidth, innerHeight, devicePixelRatio, ...queries.map((query) => query.matches)].join();
}

export class AnimationWatch {
  /** Whether each had come to rest at the last look. */
  private known = new Map<Animation, { target: Element; resting: boolean } | undefined>();

  /** The elements that an animation may have shown or hidden since the last call. */
  targets(roots: Iterable<Root>): Set<Element> {
    const [earlier, moved] = [this.known, new Set<Element>()];
    this.known = new Map();
    for (const animation of [...roots].flatMap((root) => root.getAnimations?.() ?? [])) {
      const was = earlier.get(animation);
      const target = earlier.has(animation) ? was?.target : tellingTarget(animation);
      const resting = animation.playState !== "running";
      earlier.delete(animation);
      this.known.set(animation, target && { target, resting });
      if (target && !(resting && was?.resting)) moved.add(target);
    }
    for (const gone of earlier.values()) if (gone) moved.add(gone.target);
    for (const target of moved) animated.add(target);
    return moved;
  }
}

function tellingTarget(animation: Animation): Element | undefined {
  const effect = animation.effect as KeyframeEffect | null;
  const tells = effect?.getKeyframes().some((frame) => Object.keys(frame).some((name) => TELLING.test(name)));
  return (tells && effect?.target) || undefined;
}
