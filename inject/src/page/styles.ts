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

export class StyleWatch {
  private known = new Map<CSSStyleSheet, string>();
  private adopted = new WeakMap<Root, CSSStyleSheet[]>();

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

  reset(): void {
    this.known.clear();
    this.adopted = new WeakMap();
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
