// Steps through runs: the trace of a submission, the replays of a race, and the lesson's chapters.
// A [data-stepper] has controls and [data-track]s. A track has .frames, and may have source lines
// and a drawing. A frame's data names its line, and the words that are in each state.
const PLAY_MILLISECONDS = 900;

const framesOf = (track) => [...track.querySelectorAll(".frame:not([hidden])")];

function show(track, frame) {
  for (const each of track.querySelectorAll(".frame")) each.classList.toggle("current", each === frame);
  const { file, line } = frame.dataset;
  const list = frame.closest(".long");
  if (list) list.scrollTop = frame.offsetTop - list.clientHeight / 2;
  for (const span of track.querySelectorAll(".source > span")) {
    span.classList.toggle("current", span.dataset.file === file && span.dataset.line === line);
  }
  for (const state of ["current", "waiting", "done", "ladder"].filter((name) => name in frame.dataset)) {
    const words = frame.dataset[state].split(" ");
    for (const node of track.querySelectorAll(".node")) node.classList.toggle(state, words.includes(node.dataset.word));
  }
  const ladder = frame.dataset.ladder?.split(" ");
  for (const edge of ladder ? track.querySelectorAll(".edge") : []) {
    const [one, other] = edge.dataset.words.split(" ").map((word) => ladder.indexOf(word));
    edge.classList.toggle("ladder", Math.min(one, other) >= 0 && Math.abs(one - other) === 1);
  }
}

function unfold(button) {
  const opens = button.ariaExpanded !== "true";
  let row = button.closest("tr");
  while ((row = row.nextElementSibling)?.classList.contains("folded")) row.hidden = !opens;
  button.ariaExpanded = String(opens);
  button.textContent = button.textContent.replace(/^\w+/, opens ? "Hide" : "Show");
}

class Stepper {
  constructor(root) {
    this.root = root;
    this.tracks = root.matches("[data-track]") ? [root] : [...root.querySelectorAll("[data-track]")];
    this.slider = root.querySelector(".controls input");
    this.slider.addEventListener("input", () => this.step(this.slider.valueAsNumber - 1 - this.at));
    root.addEventListener("click", ({ target }) => this.click(target));
    this.goTo(0);
  }

  goTo(at) {
    const count = Math.max(...this.tracks.map((track) => framesOf(track).length));
    this.at = Math.max(0, Math.min(at, count - 1));
    this.isAtEnd = this.at === count - 1;
    Object.assign(this.slider, { max: count, value: this.at + 1 });
    this.root.querySelector(".controls output").textContent = `Step ${this.at + 1} of ${count}`;
    for (const track of this.tracks) show(track, framesOf(track)[this.at] ?? framesOf(track).at(-1));
  }

  step(by) {
    this.pause();
    this.goTo(this.at + by);
  }

  pause() {
    this.timer = clearInterval(this.timer);
    this.root.querySelector(".play").textContent = "Play";
  }

  play() {
    if (this.isAtEnd) this.goTo(0);
    this.root.querySelector(".play").textContent = "Pause";
    const waits = () => this.isAtEnd || this.root.querySelector(".frame.current .quiz");
    this.timer = setInterval(() => (this.goTo(this.at + 1), waits() && this.pause()), PLAY_MILLISECONDS);
  }

  answer(button) {
    this.step(1);
    this.root.querySelector(".frame.current .response").textContent = button.dataset.response;
    this.root.querySelector(".forward").focus({ preventScroll: true }); // The answer's button is hidden now.
  }

  click(target) {
    const [row, choice] = [target.closest("tr.frame"), target.closest(".quiz button")];
    if (target.matches(".unfold")) unfold(target);
    if (row) this.step(framesOf(this.tracks[0]).indexOf(row) - this.at);
    if (choice) this.answer(choice);
    if (target.matches(".back, .forward")) this.step(target.matches(".back") ? -1 : 1);
    if (target.matches(".play")) this.timer ? this.pause() : this.play();
  }

  // How far the stepper is from the middle of the window, in pixels.
  get distance() {
    const { top, bottom } = this.root.getBoundingClientRect();
    return Math.max(top - innerHeight / 2, innerHeight / 2 - bottom, 0);
  }
}

const steppers = [...document.querySelectorAll("[data-stepper]")].map((root) => new Stepper(root));

// The arrow keys and the digits go to the stepper that is nearest to the middle of the window.
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || event.ctrlKey || event.target.matches("input")) return;
  const stepper = steppers.reduce((one, other) => (other.distance < one.distance ? other : one));
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const choice = stepper.root.querySelectorAll(".frame.current .quiz button")[event.key - 1];
  const next = by === 1 && stepper.isAtEnd && stepper.root.querySelector("a.next");
  if (choice) stepper.answer(choice);
  else if (next) next.click();
  else if (by) stepper.step(by);
  else return;
  event.preventDefault();
});

// Paper cannot be stepped through, so it gets each run's outcome.
addEventListener("beforeprint", () => steppers.flatMap((each) => each.tracks).forEach((track) => show(track, framesOf(track).at(-1))));
addEventListener("afterprint", () => steppers.forEach((each) => each.step(0)));
