const slider = document.getElementById("step");
const play = document.getElementById("play");
const replays = [...document.querySelectorAll(".replay")].map((figure) => ({
  figure,
  ...JSON.parse(figure.dataset.replay),
}));
slider.max = Math.max(...replays.map(({ steps }) => steps.length)) + 1;
const { start } = document.querySelector(".replays").dataset;
let timer = null;

function draw({ figure, steps, ladder }, step) {
  const taken = steps.slice(0, step);
  const done = step > steps.length;
  const expanded = taken.map(([word]) => word);
  const seen = [start, ...taken.flatMap(([, neighbors]) => neighbors)];
  const shown = done ? ladder : [];
  for (const node of figure.querySelectorAll(".node")) {
    const word = node.dataset.word;
    node.classList.toggle("seen", seen.includes(word));
    node.classList.toggle("expanded", expanded.includes(word));
    node.classList.toggle("current", !done && expanded.at(-1) === word);
    node.classList.toggle("ladder", shown.includes(word));
  }
  for (const edge of figure.querySelectorAll(".edge")) {
    const [a, b] = edge.dataset.words.split(" ").map((word) => shown.indexOf(word));
    edge.classList.toggle("ladder", a >= 0 && b >= 0 && Math.abs(a - b) === 1);
  }
  const outcome = ladder.length ? `; a ladder of ${ladder.length} words` : "; done";
  figure.querySelector("figcaption").textContent =
    `${taken.length} expanded` + (done ? outcome : "");
}

function goTo(step) {
  slider.value = step;
  document.getElementById("count").textContent = `Step ${slider.value} of ${slider.max}`;
  replays.forEach((replay) => draw(replay, slider.valueAsNumber));
}

function pause() {
  clearInterval(timer);
  timer = null;
  play.textContent = "Play";
}

function moveBy(steps) {
  pause();
  goTo(slider.valueAsNumber + steps);
}

play.addEventListener("click", () => {
  if (timer) return pause();
  if (slider.value === slider.max) goTo(1);
  play.textContent = "Pause";
  timer = setInterval(() => (slider.value === slider.max ? pause() : goTo(slider.valueAsNumber + 1)), 700);
});
document.getElementById("back").addEventListener("click", () => moveBy(-1));
document.getElementById("forward").addEventListener("click", () => moveBy(1));
slider.addEventListener("input", () => moveBy(0));
document.getElementById("reset").addEventListener("click", () => moveBy(-slider.max));
// Paper cannot be stepped through, so it gets the outcome.
addEventListener("beforeprint", () => replays.forEach((replay) => draw(replay, Infinity)));
addEventListener("afterprint", () => moveBy(0));
goTo(1);
