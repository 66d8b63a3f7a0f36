const table = document.getElementById("ranking");
const headers = [...table.tHead.rows[0].cells];
const ranked = [...table.tBodies[0].rows];
const names = new Intl.Collator(undefined, { numeric: true });

function cellAt(row, column) {
  let edge = 0;
  return [...row.cells].find((cell) => (edge += cell.colSpan) > column);
}

// A lower `data-key` is a better result, so the first click on a heading puts the best row on top.
function compare(a, b) {
  if (a.dataset.key) return a.dataset.key - b.dataset.key;
  return names.compare(a.firstChild.textContent, b.firstChild.textContent);
}

function sortBy({ column, sign }) {
  const ascending = (headers[column].dataset.best === "ascending") === (sign > 0);
  headers.forEach((other) => other.removeAttribute("aria-sort"));
  headers[column].setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const rows = [...ranked].sort((a, b) => sign * compare(cellAt(a, column), cellAt(b, column)));
  rows.forEach((row) => table.tBodies[0].append(row));
}

// Restore the sort order and scroll position when the reader comes back from a candidate's page.
const storageKey = `ranking ${location.pathname}`;
let view = { column: 0, sign: 1, top: 0, left: 0 };
try {
  view = JSON.parse(sessionStorage.getItem(storageKey)) ?? view;
} catch {} // A browser may deny storage to a page that is opened from a local file.
if (!headers[view.column]?.querySelector("button")) view.column = 0;
sortBy(view);
scrollTo(0, view.top);
table.parentElement.scrollLeft = view.left;

addEventListener("pagehide", () => {
  const place = { top: scrollY, left: table.parentElement.scrollLeft };
  try {
    sessionStorage.setItem(storageKey, JSON.stringify({ ...view, ...place }));
  } catch {}
});

headers.forEach((header, column) => {
  header.querySelector("button")?.addEventListener("click", () => {
    view = { column, sign: view.column === column ? -view.sign : 1 };
    sortBy(view);
  });
});
