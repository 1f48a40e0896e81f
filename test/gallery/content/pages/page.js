// What all pages share. The address gives the size of the data, and the tests judge by window.app.
const query = new URLSearchParams(location.search);

export const app = {};
window.app = app;

export const host = document.querySelector("#app");

export const option = (name, usual) => query.get(name) ?? usual;

export function addStyle(...sheets) {
  const style = document.createElement("style");
  style.textContent = sheets.join("\n");
  document.head.append(style);
}

export const columns = Array.from({ length: Number(option("columns", 20)) }, (_, x) => ({
  field: `c${x}`,
  title: `Column ${x + 1}`,
}));

// Go's sourceRows makes the same cells. Some are empty, and some repeat from row to row.
function cellAt(y, x) {
  if (x === 0) return `Order ${y + 1}`;
  if (x === 3 && y % 4 === 0) return "";
  return x % 5 === 4 ? "same" : `${(y * 31 + x * 17) % 997}.${x}`;
}

export const rows = Array.from({ length: Number(option("rows", 1000)) }, (_, y) => ({
  id: y,
  ...Object.fromEntries(columns.map(({ field }, x) => [field, cellAt(y, x)])),
}));

export const code = Array.from({ length: 500 }, (_, i) => `${"  ".repeat(i % 3)}call${i + 1}("a < b", [${i}]);`).join(
  "\n",
);
