// Loads each of the submission's files as a CommonJS script if it parses as one, or else as an ES
// module.
"use strict";
const fs = require("fs");
const { isBuiltin } = require("module");
const { posix } = require("path");
const vm = require("vm");
const packages = require("./leetcode.cjs");

const manifest = JSON.parse(fs.readFileSync("program.json", "utf8"));
const files = Object.keys(manifest.names);
const texts = new Map(files.map((file) => [file, fs.readFileSync(file, "utf8").replace(/^#!.*/, "")]));
const MODULE_SYNTAX = /\b(export|import|await)\b/;
const compiled = new Map();
const standIns = new WeakSet();
let loaded = new Map();

function failure(name, message) {
  return Object.assign(new Error(message), { name });
}

// Returns a stand-in for the unavailable import `name`. Importing the stand-in is harmless, but
// calling anything in it throws an error.
function missing(name) {
  const fail = () => {
    throw failure("MissingLibrary", `The code uses ${name}, which is not in the standard library or the files`);
  };
  const isProbe = (key) => (typeof key === "symbol" && key !== Symbol.iterator && key !== Symbol.toPrimitive) || key === "then";
  const get = (_, key) => (isProbe(key) ? undefined : missing(name));
  // esbuild copies a package's properties onto an object that has the package's prototype.
  const standIn = new Proxy(function () {}, { get, apply: fail, construct: fail, getPrototypeOf: () => standIn });
  standIns.add(standIn);
  return standIn;
}

// Code that checks whether a library is there has a fallback, so it gets no stand-in.
function isOptional(name, from) {
  return new RegExp(String.raw`try\s*\{[^}]{0,200}["']${name.replace(/\W/g, "\\$&")}["']`).test(texts.get(from));
}
function isCheckedFor(global) {
  const check = new RegExp(String.raw`typeof ${global}\b|\b${global}\s*(\?\?|\|\|)=`);
  return [...texts.values()].some((text) => check.test(text));
}

// Returns the submitted file that the file `from` imports as `name`, if it is one.
function resolve(name, from) {
  if (Object.hasOwn(manifest.imports[from], name)) return manifest.imports[from][name];
  const bare = (path) => path.replace(/(\/index)?(\.[cm]?[jt]s)?$/, "");
  const wanted = bare(posix.join(posix.dirname(manifest.names[from]), name));
  return files.find((file) => bare(manifest.names[file]) === wanted);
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
  const required = (name) => {
    if (/^(node:)?module$/.test(name)) return { ...require("module"), createRequire: () => required };
    if (isBuiltin(name)) return require(name);
    const [file, data] = [resolve(name, from), posix.basename(name).replace(/(\.json)?$/, ".json")];
    if (file) return runScript(file).exports();
    if (name.startsWith(".") && fs.existsSync(data)) return JSON.parse(fs.readFileSync(data, "utf8"));
    if (Object.hasOwn(packages, name)) return packages[name];
    if (isOptional(name, from)) throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
    return missing(name);
  };
  return Object.assign(required, { resolve: (name) => name, cache: {} });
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
    if (!modules.has(file)) modules.set(file, parse(file, importLater));
    return modules.get(file);
  }
  async function importLater(name, from) {
    const module = link(name, from);
    if (module.status === "unlinked") await module.link(link);
    if (module.status === "linked") await module.evaluate();
    return module;
  }
  function link(name, { identifier: from }) {
    const file = resolve(name, from);
    if (file && !isBuiltin(name) && isModule(file)) return source(file);
    const exports = requireFrom(from)(name);
    const names = [...new Set(["default", ...texts.get(from).match(/[A-Za-z_$][\w$]*/g)])];
    const keys = standIns.has(exports) ? names : [...new Set(["default", ...Object.keys(exports)])];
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
function parse(file, importModuleDynamically) {
  const text = texts.get(file);
  const initializeImportMeta = (meta) => Object.assign(meta, globalThis.__meta);
  try {
    return new vm.SourceTextModule(withAccess(text), { identifier: file, initializeImportMeta, importModuleDynamically });
  } catch (error) {
    const imports = /^\s*(import\b[^"']*["'].*|export\s*\{[^}]*\}.*)|\bexport( default)?\b/gm;
    const script = text.replace(imports, (found) => found.replace(/[^\n]/g, ""));
    vm.compileFunction(`"use strict";${script}`, [], { filename: file });
    throw error;
  }
}

// Every module gets this `import.meta`. The submission's data files are in the working directory.
const filename = posix.resolve("answer");
globalThis.__meta = { url: require("url").pathToFileURL(filename).href, filename, dirname: process.cwd(), env: {} };
// LeetCode has these globals too. The kit refuses each by name.
const LACKING = "AvlTree BinarySearchTree DirectedGraph DoublyLinkedList EnhancedSet Graph LinkedList Trie".split(" ");
const libraries = Object.assign({ _: missing("lodash") }, ...Object.values(packages), ...LACKING.map((name) => ({ [name]: missing(name) })));
const supplied = Object.fromEntries(Object.entries(libraries).filter(([name]) => !isCheckedFor(name)));
const usual = new Set(Object.keys(globalThis));

// Runs the submission's top level again, after deleting the globals that earlier runs created.
async function load() {
  for (const name of Object.keys(globalThis)) {
    if (!usual.has(name)) delete globalThis[name];
  }
  Object.assign(globalThis, supplied);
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
  const words = new Set(texts.get(files[0]).match(/[A-Za-z_$][\w$]*/g));
  const names = [...words].filter((name) => !usual.has(name) && !/^(require|module|exports|arguments|this|__.*)$/.test(name));
  return { exports, variable, names, isStandIn: (value) => standIns.has(value) };
}

module.exports = { manifest, load, failure };
