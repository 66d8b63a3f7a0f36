// Steps through each part's trace, marking the line in the source and the words in the drawing.
for (const section of document.querySelectorAll("section:has(.trace)")) {
  const rows = [...section.querySelectorAll(".trace tbody tr")];
  const status = section.querySelector(".controls output");
  let current = 0;

  function goTo(step) {
    current = Math.max(0, Math.min(step, rows.length - 1));
    const { file, line } = rows[current].dataset;
    rows.forEach((row, index) => row.classList.toggle("current", index === current));
    for (const span of section.querySelectorAll(".source > span")) {
      span.classList.toggle("current", span.dataset.file === file && span.dataset.line === line);
    }
    const values = rows[current].querySelector(".values").textContent;
    for (const node of section.querySelectorAll(".node")) {
      node.classList.toggle("current", values.includes(`'${node.dataset.word}'`));
    }
    status.textContent = `Step ${current + 1} of ${rows.length}`;
  }

  section.querySelector(".back").addEventListener("click", () => goTo(current - 1));
  section.querySelector(".forward").addEventListener("click", () => goTo(current + 1));
  rows.forEach((row, index) => row.addEventListener("click", () => goTo(index)));
  goTo(0);
}
