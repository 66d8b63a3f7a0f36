const table = document.getElementById("ranking");
const headers = [...table.tHead.rows[0].cells];
const names = new Intl.Collator(undefined, { numeric: true });

function cellAt(row, column) {
  let edge = 0;
  return [...row.cells].find((cell) => (edge += cell.colSpan) > column);
}

// A lower key is a better result, so the first click puts the best on top.
function compare(a, b) {
  if (a.dataset.key) return a.dataset.key - b.dataset.key;
  return names.compare(a.textContent, b.textContent);
}

headers.forEach((header, column) => {
  header.querySelector("button")?.addEventListener("click", () => {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const rows = [...table.tBodies[0].rows];
    rows.sort((a, b) => sign * compare(cellAt(a, column), cellAt(b, column)));
    rows.forEach((row) => table.tBodies[0].append(row));
  });
});
