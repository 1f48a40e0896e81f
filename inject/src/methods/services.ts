// The parts of one document's extractor that several groups of methods share.
import { Actions } from "../act/actions";
import { Seen } from "../act/seen";
import { Settler } from "../act/settle";
import { Targets } from "../act/targets";
import { Relations } from "../forms/relations";
import { HookClient } from "../hook/client";
import { Live } from "../model/live";

export interface Services {
  live: Live;
  hook: HookClient;
  seen: Seen;
  targets: Targets;
  settler: Settler;
  relations: Relations;
  actions: Actions;
}

export function createServices(channel: string): Services {
  const hook = new HookClient(channel);
  const live = new Live(hook);
  const seen = new Seen(live);
  const targets = new Targets(live, seen);
  const settler = new Settler(live, hook, seen);
  const relations = new Relations(live.model);
  const actions = new Actions(live, targets, settler, relations, seen);
  live.onChange = (change): void => relations.observe(change);
  return { live, hook, seen, targets, settler, relations, actions };
}

/** The element with an id, or with no id the document's content. */
export function elementOrBody(targets: Targets, id: string | undefined): Element {
  return id ? targets.resolve(id).element : (document.body ?? document.documentElement);
}
