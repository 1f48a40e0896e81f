import { Asking } from "../person/asking";
import { Watching } from "../person/watching";
import type { PersonMethods } from "../protocol";
import type { Services } from "./services";

export function personMethods({ live, targets }: Services): PersonMethods {
  const asking = new Asking(live, targets);
  const watching = new Watching(live);
  return {
    highlight: (request) => asking.highlight(request),
    askPerson: (prompt) => asking.ask(prompt),
    dismiss: () => asking.dismiss(),
    watchPerson: (binding) => (binding ? watching.start(binding) : watching.stop()),
  };
}
