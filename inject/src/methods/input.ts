import { Dragger } from "../act/drag/dragger";
import { DropWatch, fileInputOf } from "../act/files";
import { copy, focus, paste, selectText } from "../act/selection";
import { WheelWatch } from "../act/wheel";
import { focusedElement } from "../page/tree";
import type { InputMethods } from "../protocol";
import { elementOrBody, type Services } from "./services";

export function inputMethods({ live, targets, settler, actions }: Services): InputMethods {
  const drop = new DropWatch();
  const dragger = new Dragger(live, actions);
  const wheel = new WheelWatch(live);
  return {
    aim: (request) => actions.aim(request),
    aimThrough: (request) => actions.aimThrough(request),
    hasPointer: () => actions.pointer.hasArrived(),
    checkUsable: ({ id }) => void actions.usable(id),

    focus: ({ id, caret }) => {
      const entity = actions.usable(id);
      settler.begin();
      focus(entity, caret);
    },
    hasFocus: () => !focusedElement()?.matches("iframe,frame") && document.hasFocus(),
    focused: () => actions.focused(),
    enterBox: (index) => actions.enterBox(index),
    prepareTyping: (request) => actions.prepareTyping(request),
    readBack: (target) => actions.readBack(target),

    planDrag: (request) => dragger.plan(request),
    planSwap: () => dragger.planSwap(),
    holdBy: ({ id }) => dragger.holdBy(id),
    steerDrag: (stage) => dragger.steer(stage),
    dropped: () => dragger.outcome(),
    stopClick: () => actions.guard.overClick(),

    watchWheel: ({ id }) => wheel.start(actions.held.resolve(id).element),
    wheelTaken: () => wheel.stop(),
    scroll: (request) => actions.scroll(request),
    scrollTo: (target) => actions.scrollTo(target),
    reveal: (target) => actions.reveal(target),

    selectText: ({ id, text }) => {
      const scope = elementOrBody(targets, id);
      settler.begin();
      return selectText(scope, text);
    },
    copy,
    paste,
    readClipboard: () => navigator.clipboard.readText(),

    fileInput: (target) => actions.fileInput(target),
    nodeForFiles: ({ id }) => fileInputOf(targets.resolve(id).element),
    watchDrop: () => drop.start(),
    dropTaken: () => drop.stop(),
  };
}
