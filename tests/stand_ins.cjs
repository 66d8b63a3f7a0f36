// Makes the same random calls on the kit's stand-ins and on the real datastructures-js packages, and
// fails at the first difference: node stand_ins.cjs STAND_INS NODE_MODULES
"use strict";
const assert = require("assert");

const [standIns, installed] = process.argv.slice(2);
let state = 1;
const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
const item = () => [below(5), below(1000)]; // Many items tie, so the order of ties is compared too.
const compare = (a, b) => a[0] - b[0];
const key = (each) => each[0];

function orderFor(name) {
  if (/^M(in|ax)/.test(name)) return [name.includes("Queue") && below(3) === 0 ? { compare } : key];
  return /Heap|Priority/.test(name) ? [compare] : [];
}

function methodsOf(type) {
  const own = type === Object.prototype ? [] : Reflect.ownKeys(type).concat(methodsOf(Object.getPrototypeOf(type)));
  return own.filter((name) => name !== "constructor" && name[0] !== "_");
}

function observed(object, method, ...given) {
  const result = method === Symbol.iterator ? [...object] : object[method](...given);
  return result === object ? "itself" : (result?.toArray?.() ?? structuredClone(result));
}

function compareClass(name, Own, Real) {
  const statics = Object.getOwnPropertyNames(Real).filter((each) => typeof Real[each] === "function");
  const methods = [...methodsOf(Real.prototype), ...Array(8).fill(name === "Deque" ? "pushBack" : "push")];
  for (let round = 0; round < 200; round++) {
    const [order, items] = [orderFor(name), Array.from({ length: below(9) }, item)];
    for (const each of statics) assert.deepEqual(...[Own, Real].map((type) => observed(type, each, [...items], ...order)));
    const both = [Own, Real].map((type) => new type(...order, [...items]));
    for (let step = 0; step < 30; step++) {
      const [method, wanted] = [methods[below(methods.length)], below(5)];
      const argument = /contains|remove/.test(String(method)) ? (each) => each[0] === wanted : item();
      assert.deepEqual(...both.map((each) => observed(each, method, argument)), `${name}.${String(method)}`);
      if (method === "sort") both.forEach((each) => each.fix());
    }
  }
}

let compared = 0;
for (const [name, classes] of Object.entries(require(standIns))) {
  for (const [className, Real] of Object.entries(require(`${installed}/${name}`))) {
    compareClass(className, classes[className], Real);
    compared++;
  }
}

// Version 5 of the priority queues gave each item a priority of its own.
for (const name of ["MinPriorityQueue", "MaxPriorityQueue"]) {
  const packages = [require(standIns)["@datastructures-js/priority-queue"], require(`${installed}/priority-queue-5`)];
  for (const options of [undefined, { priority: key }]) {
    const both = packages.map((each) => new each[name](options));
    for (const priority of [3, 1, 4, 0, 2]) both.forEach((each) => each.enqueue([priority], options ? undefined : priority));
    while (!both[1].isEmpty()) assert.deepEqual(...both.map((each) => ({ ...each.dequeue() })));
  }
}
console.log(`${compared} classes agree`);
