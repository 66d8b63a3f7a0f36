// Steps through each part's trace, marking the line in the source and the words in the drawing.
const steppers = [...document.querySelectorAll("section:has(.trace)")].map((section) => {
  const status = section.querySelector(".controls output");
  const rows = () => [...section.querySelectorAll(".trace tbody tr:not([hidden])")];
  let current;

  function select(row) {
    current?.classList.remove("current");
    (current = row).classList.add("current");
    const { file, line } = row.dataset;
    for (const span of section.querySelectorAll(".source > span")) {
      span.classList.toggle("current", span.dataset.file === file && span.dataset.line === line);
    }
    const values = row.querySelector(".values").textContent;
    for (const node of section.querySelectorAll(".node")) {
      node.classList.toggle("current", values.replaceAll('"', "'").includes(`'${node.dataset.word}'`));
    }
    status.textContent = `Step ${rows().indexOf(row) + 1} of ${rows().length}`;
  }

  function step(by) {
    select(rows()[rows().indexOf(current) + by] ?? current);
  }

  function unfold(button) {
    const opens = button.ariaExpanded !== "true";
    let row = button.closest("tr");
    while ((row = row.nextElementSibling)?.classList.contains("folded")) row.hidden = !opens;
    button.ariaExpanded = String(opens);
    button.textContent = button.textContent.replace(/^\w+/, opens ? "Hide" : "Show");
  }

  section.querySelector(".back").addEventListener("click", () => step(-1));
  section.querySelector(".forward").addEventListener("click", () => step(1));
  section.querySelector(".trace tbody").addEventListener("click", ({ target }) => {
    if (target.matches(".unfold")) unfold(target);
    select(target.closest("tr"));
  });
  select(rows()[0]);
  return { section, step };
});

// The arrow keys step the trace that is nearest to the middle of the window.
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const distance = ({ section }) => {
    const { top, bottom } = section.querySelector(".stepper").getBoundingClientRect();
    return Math.abs(top + bottom - innerHeight);
  };
  if (by && !(event.altKey || event.metaKey)) {
    steppers.reduce((one, other) => (distance(other) < distance(one) ? other : one)).step(by);
    event.preventDefault();
  }
});
