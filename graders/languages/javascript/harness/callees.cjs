// Finds the ways to call a submitted function in a loaded module.
"use strict";

const MAX_DEPTH = 3;
const MAX_VALUES = 2000;

const isClass = (value) => typeof value === "function" && Object.hasOwn(value, "prototype");

// Returns the result of `get`, or undefined if it throws.
function attempt(get) {
  try {
    return get();
  } catch {
    return undefined;
  }
}

// A place is a value with the code that gives it. `get` evaluates that code again.
function member({ code, get }, name) {
  return { code: `${code}.${name}`, get: () => get()[name] };
}
function instance({ code, get }) {
  const lacking = Array(attempt(get)?.length ?? 0).fill("undefined");
  return { code: `new ${code}(${lacking.join(", ")})`, get: () => new (get())() };
}

function exported(module) {
  return { code: "module.exports", get: module.exports };
}
function variable(module, name) {
  return { code: name, get: () => module.variable(name) };
}

function method(owner, name) {
  const get = () => {
    const object = owner.get();
    return object[name].bind(object);
  };
  return { code: `${owner.code}.${name}`, get };
}

// Yields the function that `names` spell out. It is `sure` unless a constructor lacks arguments.
function* asDeclared(module, names) {
  const [first, ...rest] = names;
  const all = exported(module);
  const wholeExport = rest.length > 0 || ["exports", attempt(all.get)?.name].includes(first);
  const byName = member(all, first);
  for (const start of [variable(module, first), byName, member(all, "default"), all]) {
    if (!wholeExport && start === all) continue;
    let [place, owner, sure] = [start, start === byName ? all : undefined, true];
    for (const name of rest) {
      const value = attempt(place.get);
      const needsInstance = isClass(value) && value[name] === undefined;
      sure &&= !needsInstance || value.length === 0;
      owner = needsInstance ? instance(place) : place;
      place = member(owner, name);
    }
    const value = attempt(place.get);
    const isIt = rest.length > 0 || !start.code.endsWith(".default") || ["default", value?.name].includes(first);
    if (typeof value === "function" && isIt) return yield { ...(owner ? method(owner, names.at(-1)) : place), sure };
  }
}

// Yields each method `name` of the objects that the module's variables and exports lead to: through
// properties, constructors, and functions without parameters whose text has one of `hints`.
function* bySearching(module, name, hints) {
  const seen = new Set([globalThis]);
  let level = [...module.names.map((each) => variable(module, each)), exported(module)];
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const next = [];
    for (const place of level.slice(0, MAX_VALUES)) {
      const value = attempt(place.get);
      if (Object(value) !== value || seen.has(value) || module.isStandIn(value)) continue;
      seen.add(value);
      if (typeof attempt(() => value[name]) === "function") {
        yield method(place, name);
        continue;
      }
      const text = typeof value === "function" && value.length === 0 ? String(value) : "";
      const isHinted = hints.some((hint) => text.includes(hint));
      if (text.startsWith("class") || text.includes(`this.${name} =`) || attempt(() => value.prototype[name])) {
        if (text && (isHinted || value.prototype[name])) next.push(instance(place));
      } else if (isHinted && /\breturn\b|=>/.test(text)) {
        next.push({ code: `${place.code}()`, get: () => place.get()() });
      }
      const keys = Object.getOwnPropertyNames(Array.isArray(value) ? {} : value);
      next.push(...keys.filter((key) => key !== "prototype").slice(0, 100).map((key) => member(place, key)));
    }
    level = next;
  }
}

// Returns a Map from the code of each way to call the function `path` to a getter of the function.
function callees(module, path) {
  const names = path.split(".");
  const declared = [...asDeclared(module, names)];
  const searched = declared[0]?.sure ? [] : [...bySearching(module, names.at(-1), names)];
  return new Map((searched.length > 0 ? searched : declared).map(({ code, get }) => [code, get]));
}

module.exports = { callees };
