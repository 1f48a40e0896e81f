// What the driver looks up for the model: listeners, closed shadow roots and frame ids.

import type { HookClient } from "../hook/client";
import {
  adoptClosedRoot,
  delegating,
  frameIds,
  isElement,
  isShadowRoot,
  listening,
  overlays,
  shadowOf,
} from "../page/tree";
import { CONTROL_SELECTOR } from "../read/roles";
import type { Live } from "./live";

const MAX_SUSPECTS = 20_000;
const MAX_UNHOOKED_SUSPECTS = 300;
// https://dom.spec.whatwg.org/#valid-shadow-host-name
const HOSTS = /^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$|-/;

export class Discovery {
  private rootsSeen = 0;
  private closedRootsSeen = 0;
  private readonly cleared = new WeakSet<Element>();

  constructor(
    private readonly live: Live,
    private readonly hook: HookClient,
  ) {}

  /** Whether there is anything new for the driver to look at. */
  isDue(): boolean {
    const report = this.hook.counts();
    if (report.roots !== this.rootsSeen) this.live.model.recheckAll();
    this.rootsSeen = report.roots;
    return this.live.grown.size > 0 || report.closedRoots !== this.closedRootsSeen;
  }

  /** The smallest subtree that holds all elements added since the last search for listeners. */
  scope(whole: boolean): Node {
    const grown = [...this.live.grown].filter((element) => element.isConnected);
    this.live.grown.clear();
    let scope: Element | null | undefined = whole ? null : grown[0];
    while (scope && !grown.every((element) => scope?.contains(element))) scope = scope.parentElement;
    return scope ?? document;
  }

  /** Elements that may hide a closed shadow root. */
  suspects(whole: boolean): Element[] {
    const { closedRoots } = this.hook.counts();
    const certain = closedRoots !== this.closedRootsSeen;
    this.closedRootsSeen = closedRoots;
    if (!certain && !whole) return [];
    const roots = new Set([document, ...this.live.model.roots]);
    // A root declared in markup passes no hook; its host is a custom element, or looks empty and is not.
    const open: Element[] = [];
    for (const root of roots) {
      for (const host of root.querySelectorAll(certain ? "*" : ":not(:defined),div:empty,span:empty")) {
        const inner = shadowOf(host);
        if (inner) roots.add(inner);
        else if (HOSTS.test(host.localName) && !overlays.has(host)) open.push(host);
      }
    }
    if (certain) return open.slice(0, MAX_SUSPECTS);
    const fresh = open.filter((host) => !this.cleared.has(host) && (host as HTMLElement).offsetHeight > 0);
    const searched = fresh.slice(0, MAX_UNHOOKED_SUSPECTS);
    for (const host of searched) this.cleared.add(host);
    return searched;
  }

  adoptRoots(roots: Node[]): void {
    for (const root of roots.filter(isShadowRoot)) {
      adoptClosedRoot(root);
      this.live.model.enter(root);
      this.live.model.invalidate(root.host);
    }
    // The roots just found may hold closed roots of their own.
    if (roots.length > 0) this.closedRootsSeen = -1;
  }

  adoptListeners(nodes: Node[], areRoots: boolean): void {
    for (const node of nodes) {
      // The search also enters frames, which have extractors of their own.
      if (node !== document && node.ownerDocument !== document) continue;
      (areRoots && node !== document ? delegating : listening).add(node);
      if (isElement(node) && !node.matches(CONTROL_SELECTOR)) this.live.model.invalidate(node);
      else if (node === document) this.live.model.invalidateAll();
    }
  }

  adoptFrame(id: string, owner: Element): void {
    frameIds.set(owner, id);
    this.live.model.invalidate(owner);
  }
}
