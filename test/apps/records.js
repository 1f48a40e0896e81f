// Records that edit() changes at random, and redraws in each of the ways that frameworks do.
import { below, pick, query } from "./random.js";

const languages = [
  ["Delete", "Orders Returns", "Ann Bob Cy", "open paid sent"],
  ["Löschen", "Aufträge Retouren", "Jörg Käthe Uwe", "offen bezahlt versandt"],
  ["削除", "注文 返品", "山田 佐藤 鈴木", "未払い 支払済 発送済"],
  ["حذف", "الطلبات المرتجعات", "ليلى عمر سعيد", "مفتوح مدفوع مرسل"],
  ["Удалить", "Заказы Возвраты", "Ольга Пётр Юля", "открыт оплачен отправлен"],
];
const [[verb], headings, names, states] = languages[query.get("language") % languages.length].map((words) =>
  words.split(" "),
);
const field = (tag) => `<${tag} data-field></${tag}>`;
const button = `<button>${verb}</button>`;
const shape = query.get("shape");
const [tag, rowHtml] = {
  table: ["table", `<tr>${field("td").repeat(3)}<td>${button}</td></tr>`],
  list: ["ul", `<li>${field("b")} ${field("i")} ${field("span")} ${button}</li>`],
  cards: ["div", `<div class="card">${field("p")}${field("h3")}${field("p")}${button}</div>`],
  long: ["div", `<div class="card">${field("p").repeat(3)}${"<p>-</p>".repeat(14)}${button}</div>`],
  dialog: ["div", `<div role="dialog" aria-modal="true">${field("p").repeat(3)}${button}</div>`],
  detail: ["div", `<section><dl>${`<dt>-</dt>${field("dd")}`.repeat(3)}</dl><div>${button}</div></section>`],
}[shape];
const isSingle = shape === "dialog" || shape === "detail";
const app = document.querySelector("#app");
const heading = app.appendChild(document.createElement("h1"));
const list = app.appendChild(document.createElement(tag));

let lastNumber = 0;
const nextNumber = () => {
  lastNumber += 1 + below(40);
  return String(lastNumber);
};
// Few names and states, so that many records differ in one cell only.
const newRecord = () => [nextNumber(), pick(names), pick(states)];
const records = Array.from({ length: isSingle ? 1 : 4 }, newRecord);
const describe = (record) => [heading.textContent, ...record].join(" ");
let hit = "nobody";

function newRow() {
  const template = Object.assign(document.createElement("template"), { innerHTML: rowHtml });
  return template.content.firstChild;
}

function draw(rowFor) {
  const old = [...list.children];
  const rows = records.map((record, i) => {
    const row = rowFor(old, record, i) ?? newRow();
    for (const [n, cell] of row.querySelectorAll("[data-field]").entries()) {
      if (cell.textContent !== record[n]) cell.textContent = record[n];
    }
    row.record = record;
    row.querySelector("button").onclick = () => (hit = describe(record));
    return row;
  });
  for (const row of old) if (!rows.includes(row)) row.remove();
  for (const [i, row] of rows.entries()) if (list.children[i] !== row) list.insertBefore(row, list.children[i] ?? null);
}

const anew = () => undefined;
const byPosition = (old, _, i) => old[i];
const byKey = (old, record) => old.find((row) => row.record === record);
const edits = [
  () => isSingle || records.splice(below(records.length + 1), 0, newRecord()),
  () => records.length > 1 && records.splice(below(records.length), 1),
  () => records.splice(below(records.length), 1, newRecord()),
  () => (pick(records)[0] = nextNumber()),
  () => (pick(records)[1] = pick(names)),
  () => (pick(records)[2] = pick(states)),
  () => (heading.textContent = pick(headings)),
  () => records.reverse(),
  () => records.sort((a, b) => a[1].localeCompare(b[1])),
];

window.records = () => records.map(describe);
window.edit = () => {
  for (let count = 1 + below(2); count > 0; count--) pick(edits)();
  draw(pick([anew, byPosition, byKey]));
  return window.records();
};
window.takeHit = () => {
  const taken = hit;
  hit = "nobody";
  return taken;
};
heading.textContent = headings[0];
draw(anew);
