// The JavaScript worker's main loop: reads the judge's requests, calls the submission and sends
// replies. docs/worker-protocol.md defines the requests and the replies.
"use strict";
const fs = require("fs");
const { inspect } = require("util");
const streams = require("./streams.cjs");
const probe = require("./probe.cjs");
const { callees } = require("./callees.cjs");
const { manifest, load, failure } = require("./modules.cjs");

const MARK = "\x1ereply\x1e";
const stringify = JSON.stringify;
const chunk = Buffer.alloc(1 << 17);
const decoder = new (require("string_decoder").StringDecoder)();
const exit = process.reallyExit.bind(process);
let lines = [""];
let at = 0;

function readLine() {
  while (at === lines.length - 1) {
    const count = fs.readSync(0, chunk) || exit(0);
    lines = (lines[at] + decoder.write(chunk.subarray(0, count))).split("\n");
    at = 0;
  }
  return lines[at++];
}

function readValue() {
  const line = readLine();
  const text = line.slice(1);
  if (line[0] === "[") return Array.from({ length: Number(text) }, readValue);
  return line[0] === "s" ? text : line[0] === "b" ? text === "1" : Number(text);
}

function reply(message) {
  streams.write(probe.end() + MARK + stringify(message) + "\n");
}

function isPlain(value, depth) {
  if (Array.isArray(value)) return depth > 0 && Array.from(value).every((item) => isPlain(item, depth - 1));
  return typeof value === "string" || typeof value === "boolean" || Number.isSafeInteger(value) || value == null;
}

function returned(value) {
  if (isPlain(value, 4)) return { reply: "returned", value: value ?? null };
  const type = typeof value === "number" ? "float" : (value.constructor?.name ?? "Object");
  return { reply: "returned-other", type, text: inspect(value, { breakLength: Infinity }).slice(0, 200) };
}

// Returns the ways to call the function `path` in the loaded `module`, which keeps them.
function waysToCall(module, path) {
  const ways = (module.ways[path] ??= callees(module, path));
  if (ways.size > 0) return ways;
  throw failure("CannotCall", `the kit found no way to call ${path} with the part's arguments`);
}

async function serve() {
  let module;
  reply({ reply: "ready" });
  for (;;) {
    const [, reset, verb, quiet, path, code] = /^(R?)(.).(.)(#?[^#]*)#?(.*)/.exec(readLine());
    const settings = verb === "P" && readLine();
    const given = readValue();
    try {
      if (reset || verb === "L") {
        streams.silence(true);
        module = { ...(await load()), ways: Object.create(null) };
      }
      const ways = waysToCall(module, path);
      streams.silence(quiet === "1");
      const values = given.map((value, i) => (manifest.sets[path]?.[i] ? new Set(value) : value));
      const get = ways.get(code) ?? ways.values().next().value;
      if (settings) probe.begin(settings);
      reply(verb === "L" ? { reply: "loaded", callees: [...ways.keys()] } : returned(get()(...values)));
    } catch (error) {
      const text = error?.stack ? `${error.name}: ${error.message}` : `The code threw ${inspect(error)}`;
      reply({ reply: "threw", error: text, stack: String(error?.stack ?? "") });
    }
  }
}

Error.stackTraceLimit = 40;
process.on("unhandledRejection", () => {});
process.on("uncaughtException", () => {});
// Start from the event loop, because only there can Node.js report the line that a signal
// interrupted.
setImmediate(serve);
