// Runs in the page's own world, where alone it can be seen what an action has started.
// It leaves no global, changes no result, and uses only built-ins saved before any page script ran.

import { after, apply, listen, quote, signal, wrap } from "./builtins";
import { currentCause, drawBoundary, installCauses, isOwn, unfinishedWork } from "./causes";
import { installChannels, messageAt, noteStreamListener } from "./channels";
import { installJobs, noteLoadListener } from "./jobs";
import type { Question } from "./messages";
import { addressesBeingRead, forgetRequests, installRequests, responseAt } from "./requests";
import { installTimers, unrelatedFrameAt } from "./timers";
import { installUnobserved, unobservedCounts } from "./unobserved";

export function install(channel: string): void {
  installCauses();
  installTimers();
  installRequests();
  installChannels();
  installJobs();
  installUnobserved(channel);
  wrap(EventTarget.prototype, "addEventListener", (original, self, args) => {
    if (args[0] === "load") noteLoadListener(self);
    else noteStreamListener(self, args[0]);
    return apply(original, self, args);
  });

  const onQuestion = (event: Event): void => signal(`${channel}.`, answer((event as CustomEvent<Question>).detail));
  listen(window, channel, onQuestion);
  // document.open() drops the window's listeners.
  const listenAgain = after(() => listen(window, channel, onQuestion));
  for (const rewrite of ["open", "write"]) wrap(Document.prototype, rewrite, listenAgain);
}

function answer(question: Question): string {
  if (question === "work") return workReport();
  if (question === "counts") return `{${unobservedCounts()}}`;
  if (question === "cause") return `{"own":${isOwn(currentCause())}}`;
  drawBoundary();
  forgetRequests();
  return "{}";
}

function workReport(): string {
  const unfinished = unfinishedWork();
  let work = "";
  for (const key in unfinished) work += `${work && ","}${quote(unfinished[key])}`;
  const moments = `"responseAt":${responseAt()},"messageAt":${messageAt()},"unrelatedFrameAt":${unrelatedFrameAt()}`;
  return `{"work":[${work}],"reading":[${addressesBeingRead()}],${moments}}`;
}
