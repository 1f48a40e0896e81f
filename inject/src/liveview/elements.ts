// The parts of bridge/internal/live/view.html.

function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

const button = byId<HTMLButtonElement>;

export const parts = {
  headline: byId("headline"),
  message: byId("message"),
  cancel: button("cancel"),
  done: button("done"),
  take: button("take"),
  give: button("give"),
  back: button("back"),
  reload: button("reload"),
  fit: button("fit"),
  keyboard: button("keyboard"),
  origin: byId("origin"),
  path: byId("path"),
  tabs: byId<HTMLSelectElement>("tabs"),
  stage: byId("stage"),
  screen: byId<HTMLCanvasElement>("screen"),
  keys: byId<HTMLTextAreaElement>("keys"),
  empty: byId("empty"),
  question: byId("question"),
  asks: byId("asks"),
  reply: byId<HTMLInputElement>("reply"),
  dismiss: button("dismiss"),
  accept: button("accept"),
  notice: byId("notice"),
  calls: byId("calls"),
};
