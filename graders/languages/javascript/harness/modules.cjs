// Loads each of the submission's files as a CommonJS script if it parses as one, or else as an ES
// module.
"use strict";
const fs = require("fs");
const { isBuiltin } = require("module");
const { posix } = require("path");
const vm = require("vm");
const supplied = require("./leetcode.cjs");

const manifest = JSON.parse(fs.readFileSync("program.json", "utf8"));
const files = Object.keys(manifest.names);
const texts = new Map(files.map((file) => [file, fs.readFileSync(file, "utf8").replace(/^#!.*/, "")]));
const MODULE_SYNTAX = /\b(export|import|await)\b/;
const compiled = new Map();
let loaded = new Map();

function failure(name, message) {
  return Object.assign(new Error(message), { name });
}

// Returns a stand-in for the unavailable package `name`. Importing the stand-in is harmless, but
// calling anything in it throws an error.
function missing(name) {
  const fail = () => {
    throw failure("MissingLibrary", `${name} is not available, as a submission may use only the standard library`);
  };
  const get = (_, key) => (typeof key === "symbol" || key === "then" ? undefined : missing(name));
  return new Proxy(function () {}, { get, apply: fail, construct: fail });
}

function resolve(name, from) {
  const bare = (path) => path.replace(/(\/index)?(\.[cm]?[jt]s)?$/, "");
  const wanted = bare(posix.join(posix.dirname(manifest.names[from]), name));
  return name.startsWith(".") ? files.find((file) => bare(manifest.names[file]) === wanted) : undefined;
}

function isModule(file) {
  if (compiled.has(file) || !MODULE_SYNTAX.test(texts.get(file))) return false;
  try {
    return !vm.compileFunction(texts.get(file));
  } catch {
    return true;
  }
}

function requireFrom(from) {
  return (name) => {
    const file = resolve(name, from);
    if (file) return runScript(file).exports();
    if (name.startsWith("@datastructures-js/")) return supplied;
    return isBuiltin(name) ? require(name) : missing(name);
  };
}

// Returns the source `text` with a hook added, through which the harness reaches unexported
// functions.
function withAccess(text) {
  return `${text}\n;globalThis.__variables = (__name) => eval(__name);`;
}

function runScript(file) {
  if (!loaded.has(file)) {
    if (!compiled.has(file)) {
      const parameters = ["require", "module", "exports", "__filename", "__dirname"];
      compiled.set(file, vm.compileFunction(withAccess(texts.get(file)), parameters, { filename: file }));
    }
    const module = { exports: {} };
    loaded.set(file, { exports: () => module.exports });
    compiled.get(file).call(module.exports, requireFrom(file), module, module.exports, manifest.names[file], ".");
  }
  return loaded.get(file);
}

async function runModule(main) {
  const modules = new Map();
  function source(file) {
    if (!modules.has(file)) modules.set(file, parse(file));
    return modules.get(file);
  }
  function link(name, { identifier: from }) {
    const file = resolve(name, from);
    if (file && isModule(file)) return source(file);
    const exports = requireFrom(from)(name);
    const names = [...new Set(["default", ...texts.get(from).match(/[A-Za-z_$][\w$]*/g)])];
    const keys = Object.keys(exports).length ? [...new Set(["default", ...Object.keys(exports)])] : names;
    return new vm.SyntheticModule(keys, function () {
      for (const key of keys) this.setExport(key, key === "default" ? exports : exports[key]);
    });
  }
  const module = source(main);
  const script = { exports: {} };
  Object.assign(globalThis, { require: requireFrom(main), module: script, exports: script.exports });
  await module.link(link);
  await module.evaluate();
  return { exports: () => (Object.keys(module.namespace).length ? module.namespace : script.exports) };
}

// Parses `file` as an ES module. A module's SyntaxError has no line number, so after an error the
// text is compiled again as a script, without its imports and exports, to find the line.
function parse(file) {
  const text = texts.get(file);
  try {
    return new vm.SourceTextModule(withAccess(text), { identifier: file });
  } catch (error) {
    const imports = /^\s*(import\b[^"']*["'].*|export\s*\{[^}]*\}.*)|\bexport( default)?\b/gm;
    const script = text.replace(imports, (found) => found.replace(/[^\n]/g, ""));
    vm.compileFunction(`"use strict";${script}`, [], { filename: file });
    throw error;
  }
}

const usual = new Set(Object.keys(globalThis));

// Runs the submission's top level again, after deleting the globals that earlier runs created.
async function load() {
  for (const name of Object.keys(globalThis)) {
    if (!usual.has(name)) delete globalThis[name];
  }
  Object.assign(globalThis, supplied, { _: missing("lodash") });
  loaded = new Map();
  const { exports } = isModule(files[0]) ? await runModule(files[0]) : runScript(files[0]);
  const variables = globalThis.__variables;
  function variable(name) {
    try {
      return variables(name);
    } catch {
      return undefined;
    }
  }
  return { exports, variable };
}

module.exports = { manifest, load, failure };
