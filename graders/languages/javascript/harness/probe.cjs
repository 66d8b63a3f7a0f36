// The hooks that the kit writes into a copy of a submission, to count its steps and see its values.
"use strict";
const { inspect } = require("util");

const STYLE = { breakLength: Infinity, compact: true, customInspect: false, depth: 2, maxStringLength: 200 };
const counts = new Float64Array(8192);
let [limit, level, edit, total, last, calls, log] = [Infinity, 0, 0, 0, 0, 0, ""];

const logs = (least) => least <= level && log.length < 600000;

function count(hook, steps) {
  counts[hook] += steps;
  if ((total += steps) > limit) throw new Error("Out of steps");
}

function step(hook, call) {
  count((last = hook), 1);
  if (logs(1)) log += `\n${hook} ${call}`;
}

function tally() {
  let text = "";
  for (let hook = 0; hook < counts.length; hook++) if (counts[hook]) text += ` ${hook}:${counts[hook]}`;
  return text;
}

function value(hook, least, held) {
  if (least === 0 && !log) log = `\n#${tally()}`;
  if (!logs(least)) return;
  const size = Array.isArray(held) ? held.length : held instanceof Set || held instanceof Map ? held.size : 0;
  log += `\n${hook}=${size > 40 ? `<${size} items>` : inspect(held, STYLE).replaceAll("\n", " ")}`;
}

// Counts a built-in's pass over `items`. A set or a map is passed over only if `keyedToo`.
function charge(hook, perStep, keyedToo, items) {
  const isKeyed = items instanceof Set || items instanceof Map;
  count(hook, Math.floor((Array.isArray(items) ? items.length : keyedToo && isKeyed ? items.size : 0) / perStep));
  return items;
}

globalThis.__probe = {
  step,
  value,
  charge,
  is: (number) => number === edit,
  enter: (hook) => (step(hook, ++calls), calls),
  result: (hook, returned) => (value(hook, 1, returned), returned),
};

function begin(settings) {
  [limit, level, edit] = settings.split(" ").map(Number);
  [total, last, calls, log] = [0, 0, 0, ""];
  counts.fill(0);
}

// Returns the log of the call since `begin`, which docs/worker-protocol.md defines, if there was one.
function end() {
  if (limit === Infinity) return "";
  [limit, level, edit] = [Infinity, 0, 0];
  return `\x1f${total} ${last}${tally()}${log}\x1f`;
}

module.exports = { begin, end };
