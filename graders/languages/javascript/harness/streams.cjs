// Replaces the submission's standard streams: output is written unbuffered, and input is empty.
"use strict";
const fs = require("fs");
const { formatWithOptions } = require("util");

const { writeSync, readFileSync } = fs;
let silent = false;

function write(text) {
  const bytes = Buffer.from(text);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(1, bytes, sent);
}

function lazily(name, make) {
  let stream;
  Object.defineProperty(process, name, { get: () => (stream ??= make(require("stream"))) });
}

function output({ Writable }) {
  return new Writable({
    write(bytes, _, done) {
      if (!silent) write(bytes);
      done();
    },
  });
}

lazily("stdout", output);
lazily("stderr", output);
lazily("stdin", ({ Readable }) => Readable.from([]));
for (const name of ["log", "info", "debug", "warn", "error"]) {
  console[name] = (...values) => void (silent || write(formatWithOptions({}, ...values) + "\n"));
}
fs.readFileSync = (file, ...more) => readFileSync([0, "/dev/stdin"].includes(file) ? "/dev/null" : file, ...more);
process.exit = (status = 0) => {
  throw new Error(`process.exit(${status}) was called`);
};

module.exports = { write, silence: (wanted) => (silent = wanted) };
