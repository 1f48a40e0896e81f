// A page that makes one random change of its DOM, its styles or its values at each call of mutate().
import { below, pick, query } from "./random.js";

const app = document.querySelector("#app");
const sheet = document.head.appendChild(document.createElement("style")).sheet;
for (const rule of [".off{display:none}", ".ghost{visibility:hidden}", ".tagged::after{content:' sold'}"])
  sheet.insertRule(rule);
const addSheet = (textContent) =>
  document.head.appendChild(Object.assign(document.createElement("style"), { textContent }));
// Without rules that reach across elements, a large page is checked less.
if (query.has("reaching")) {
  addSheet(`:checked~.panel{display:none} .loud+*{color:transparent} .tagged~p{font-size:0} .loud~h2{cursor:pointer}
    .tagged+p::before{content:'late '} div:has(>.loud)>p{scale:0} p:last-child{text-decoration:line-through}
    h3{color:transparent} .card:has(.tagged) h3{color:black}`);
}
const forMedia = addSheet("h2{visibility:hidden}").sheet;
forMedia.media.mediaText = "print";
const adopted = new CSSStyleSheet();
document.adoptedStyleSheets = [adopted];
const base = document.head.appendChild(document.createElement("base"));
if (query.has("large")) {
  document.body.insertAdjacentHTML(
    "beforeend",
    `<footer>${`<pre>.${"<i></i>".repeat(1000)}</pre>`.repeat(11)}</footer>`,
  );
}
customElements.define(
  "x-switch",
  class extends HTMLElement {
    internals = Object.assign(this.attachInternals(), { role: "switch", ariaChecked: "false" });
  },
);
const hidden = [{ opacity: 0 }, { transform: "scale(0)" }, { clipPath: "inset(0 100% 0 0)" }, { color: "transparent" }];

let serial = 0;
const word = () =>
  `${pick(["red", "tall", "old", "calm"])} ${(++serial + 999).toString(26).replace(/\d/g, (d) => "qrstuvwxyz"[d])}`;
const times = (make) => Array.from({ length: 2 + below(3) }, make).join("");
const fragments = [
  () => `<p>${word()} <a href="/${serial}">${word()}</a> <b>${word()}</b></p>`,
  () => `<h2>${word()}</h2>`,
  () => `<button>${word()}</button>`,
  () => `<label>${word()} <input></label>`,
  () => `<div><label for="f${++serial}">${word()}</label><textarea id="f${serial - 1}"></textarea></div>`,
  () => `<div><input type="checkbox" aria-label="${word()}"><p class="panel">${word()}</p></div>`,
  () => `<select aria-label="${word()}">${times(() => `<option>${word()}</option>`)}</select>`,
  () => `<ul>${times(() => `<li>${word()} <button>Drop</button></li>`)}</ul>`,
  () => `<table>${times(() => `<tr><td>${word()}</td><td><button>Edit</button></td></tr>`)}</table>`,
  () => `<div>${times(() => `<div class="card"><h3>${word()}</h3><p>${word()}</p></div>`)}</div>`,
  () => `<nav>${times(() => `<a href="/${serial}">${word()}</a> `)}</nav>`,
  () => `<details><summary>${word()}</summary><p>${word()}</p></details>`,
  () => `<p><a href="page${serial}">${word()}</a> <x-switch>${word()}</x-switch></p>`,
  () => `<section class="host"><span>${word()}</span></section>`,
];

function all(selector, root = app) {
  const inner = [...root.querySelectorAll("*")].flatMap((host) =>
    host.shadowRoot ? all(selector, host.shadowRoot) : [],
  );
  return [...root.querySelectorAll(selector), ...inner];
}
const some = (selector, change) => {
  const found = all(selector);
  if (found.length > 0) change(pick(found));
};
const container = () => pick([app, app, ...all("div,section,details")]);
const insert = () => container().insertAdjacentHTML(pick(["afterbegin", "beforeend"]), pick(fragments)());

const changes = [
  insert,
  insert,
  () => some("*:not(option)", (element) => element.remove()),
  () => some("li,tr,.card,p", (element) => element.parentNode.prepend(element)),
  () => some("p,button,ul", (element) => app.append(element)),
  () => some("b,h2,h3,a,td,button,summary", (element) => (element.textContent = word())),
  () =>
    some(
      "label,li,p",
      ({ firstChild }) => firstChild?.nodeType === 3 && Object.assign(firstChild, { data: `${word()} ` }),
    ),
  () => some("*", (element) => element.classList.toggle(pick(["off", "ghost", "loud", "tagged"]))),
  () => some("p,h2,b,button", (element) => element.classList.toggle(pick(["loud", "tagged"]))),
  () => some("p,h2,div", (element) => element.animate([pick(hidden)], { duration: 1000, fill: "forwards" }).finish()),
  () => pick([...document.getAnimations(), undefined])?.cancel(),
  () => some("p,ul,div", (element) => Object.assign(element.style, pick([...hidden, { transform: "", clipPath: "" }]))),
  () => adopted.replaceSync(`${pick(["b", "li", "nav", "h3"])}{${pick(["display:none", "font-size:0", "scale:0"])}}`),
  () => (forMedia.media.mediaText = pick(["print", "screen"])),
  () => (base.href = `/${pick(["north", "south"])}/`),
  () => some("x-switch", ({ internals }) => (internals.ariaChecked = pick(["true", "false"]))),
  () => some("*", (element) => (element.style.opacity = pick(["0", "1", ""]))),
  () => some("div,p,b", (element) => (element.style.display = pick(["inline", "block", "contents", "flex"]))),
  () => some("*", (element) => element.toggleAttribute(pick(["hidden", "disabled", "open", "required", "inert"]))),
  () => some("button,input", (element) => element.setAttribute("aria-label", word())),
  () => some("input:not([type]),textarea", (field) => (field.value = word())),
  () => some("[type=checkbox]", (box) => (box.checked = !box.checked)),
  () => some("select", (list) => (list.selectedIndex = below(2))),
  () =>
    sheet.insertRule(
      `${pick([".loud", "h3", "b", ".card p"])}{${pick(["display:none", "font-size:0", "cursor:pointer"])}}`,
    ),
  () => sheet.cssRules.length > 3 && sheet.deleteRule(0),
  () => sheet.cssRules.length > 3 && sheet.cssRules[0].style.setProperty("display", pick(["none", ""])),
  () =>
    some(
      ".host",
      (host) =>
        host.shadowRoot ||
        host.attachShadow({ mode: "open" }).setHTMLUnsafe(`<div>${pick(fragments)()}<slot></slot></div>`),
    ),
];

window.mutate = () => {
  for (let count = 1 + below(3); count > 0; count--) pick(changes)();
};
for (let i = 0; i < 12; i++) insert();
for (let i = 0; i < Number(query.get("steps")); i++) window.mutate();
