// Stands in for the stack, queues and heaps of datastructures-js, which LeetCode supplies without an
// import. A test holds each class against the real package.
"use strict";

class Stack {
  #items;

  constructor(items) { this.#items = Array.isArray(items) ? items : []; }
  static fromArray(items) { return new this(items); }
  size() { return this.#items.length; }
  isEmpty() { return this.size() === 0; }
  clear() { this.#items = []; }
  peek() { return this.isEmpty() ? null : this.#items.at(-1); }
  push(item) { this.#items.push(item); return this; }
  pop() { return this.isEmpty() ? null : this.#items.pop(); }
  toArray() { return [...this.#items]; }
  clone() { return new Stack(this.toArray()); }
}

class Deque {
  #items = new Map();
  #first = 0;

  constructor(items) {
    for (const item of Array.isArray(items) ? items : []) this.pushBack(item);
  }
  static fromArray(items) { return new this(items); }
  size() { return this.#items.size; }
  isEmpty() { return this.#items.size === 0; }
  clear() { this.#items.clear(); }
  front() { return this.isEmpty() ? null : this.#items.get(this.#first); }
  back() { return this.isEmpty() ? null : this.#items.get(this.#first + this.size() - 1); }
  pushFront(item) { this.#items.set(--this.#first, item); return this; }
  pushBack(item) { this.#items.set(this.#first + this.size(), item); return this; }
  popFront() { return this.isEmpty() ? null : this.#take(this.#first++); }
  popBack() { return this.isEmpty() ? null : this.#take(this.#first + this.size() - 1); }
  toArray() { return Array.from({ length: this.size() }, (_, i) => this.#items.get(this.#first + i)); }
  clone() { return new this.constructor(this.toArray()); }

  #take(place) {
    const item = this.#items.get(place);
    this.#items.delete(place);
    return item;
  }
}

class Queue extends Deque {
  enqueue(item) { return this.pushBack(item); }
  push(item) { return this.pushBack(item); }
  dequeue() { return this.popFront(); }
  pop() { return this.popFront(); }
  contains(wanted) { return this.toArray().some((item) => (typeof wanted === "function" ? wanted(item) : item === wanted)); }
}

// A binary heap whose root is the first item by `compare`. Iterating over a heap empties it.
class Heap {
  #items;
  #compare;
  #last = null;

  constructor(compare, items) {
    if (typeof compare !== "function") throw new Error("A heap or a priority queue needs a compare function");
    [this.#compare, this.#items] = [compare, Array.isArray(items) ? items : []];
    this.fix();
  }
  static heapify(items, order) { return new this(order, items); }
  static isHeapified(items, order) { return new this(order, items).isValid(); }
  size() { return this.#items.length; }
  isEmpty() { return this.size() === 0; }
  clear() { [this.#items, this.#last] = [[], null]; }
  root() { return this.isEmpty() ? null : this.#items[0]; }
  top() { return this.root(); }
  leaf() { return this.#last; }
  push(item) { return this.insert(item); }
  pop() { return this.extractRoot(); }
  toArray() { return [...this.#items]; }
  clone() { return new Heap(this.#compare, this.toArray()); }
  isValid() { return this.#items.every((_, at) => at === 0 || !this.#comesLater((at - 1) >> 1, at)); }
  *[Symbol.iterator]() { for (let left = this.size(); left > 0; left--) yield this.pop(); }

  insert(item) {
    let at = this.#items.push(item) - 1;
    for (; at > 0 && this.#comesLater((at - 1) >> 1, at); at = (at - 1) >> 1) this.#swap(at, (at - 1) >> 1);
    this.#noteIfLast(item);
    return this;
  }

  extractRoot() {
    if (this.isEmpty()) return null;
    this.#swap(0, this.size() - 1);
    const root = this.#items.pop();
    this.#sink(0, this.size());
    if (root === this.#last) this.#last = null;
    return root;
  }

  fix() {
    const firstLeaf = this.size() >> 1;
    for (let at = firstLeaf - 1; at >= 0; at--) this.#sink(at, this.size());
    this.#items.slice(firstLeaf).forEach((item) => this.#noteIfLast(item));
    return this;
  }

  // Sorts the items in place, with the root last.
  sort() {
    for (let end = this.size() - 1; end > 0; end--) {
      this.#swap(0, end);
      this.#sink(0, end, (left) => !this.#comesLater(left + 1, left));
    }
    return this.#items;
  }

  #comesLater(one, other) { return this.#compare(this.#items[one], this.#items[other]) > 0; }
  #swap(one, other) { [this.#items[one], this.#items[other]] = [this.#items[other], this.#items[one]]; }
  #noteIfLast(item) { if (this.#last === null || this.#compare(item, this.#last) > 0) this.#last = item; }

  #sink(at, end, prefersRight = (left) => this.#comesLater(left, left + 1)) {
    for (let child = 2 * at + 1; child < end; at = child, child = 2 * at + 1) {
      if (child + 1 < end && prefersRight(child)) child++;
      if (!this.#comesLater(at, child)) return;
      this.#swap(at, child);
    }
  }
}

const least = (key) => (a, b) => (key(a) <= key(b) ? -1 : 1);
const greatest = (key) => (a, b) => (key(a) < key(b) ? 1 : -1);

function heapBy(order) {
  return class extends Heap {
    constructor(key, items) { super(order(typeof key === "function" ? key : (item) => item), items); }
  };
}

class PriorityQueue {
  #heap;

  constructor(order, items) { this.#heap = new Heap(order?.compare ?? order, items); }
  static fromArray(items, order) { return new this(order, items); }
  size() { return this.#heap.size(); }
  isEmpty() { return this.#heap.isEmpty(); }
  clear() { this.#heap.clear(); }
  front() { return this.#heap.root(); }
  back() { return this.#heap.leaf(); }
  enqueue(item) { this.#heap.insert(item); return this; }
  push(...given) { return this.enqueue(...given); }
  dequeue() { return this.#heap.pop(); }
  pop() { return this.dequeue(); }
  fix() { this.#heap.fix(); return this; }
  toArray() { return this.#heap.clone().sort().reverse(); }
  [Symbol.iterator]() { return this.#heap[Symbol.iterator](); }

  remove(isUnwanted) {
    const removed = [];
    for (const item of [...this]) isUnwanted(item) ? removed.push(item) : this.#heap.insert(item);
    return removed;
  }

  contains(isWanted) {
    const taken = [];
    let found = false;
    while (!found && !this.isEmpty()) {
      taken.push(this.pop());
      found = Boolean(isWanted(taken.at(-1)));
    }
    taken.forEach((item) => this.#heap.insert(item));
    return found;
  }
}

// Version 5 of the package takes a `{ priority }` option, or a priority with each item, and then
// gives its items back in this form. Many published solutions were written for that version.
class Prioritised {
  constructor(priority, element) { Object.assign(this, { priority, element }); }
}

function queueBy(order) {
  return class extends PriorityQueue {
    #priority;

    constructor(options, items) {
      const key = typeof options === "function" ? options : (item) => (item instanceof Prioritised ? item.priority : item);
      super(options?.compare ?? order(key), items);
      this.#priority = typeof options === "function" || options?.compare ? null : (options?.priority ?? (() => undefined));
    }

    enqueue(element, priority = this.#priority?.(element)) {
      return super.enqueue(priority === undefined || !this.#priority ? element : new Prioritised(priority, element));
    }
  };
}

const [MinPriorityQueue, MaxPriorityQueue] = [queueBy(least), queueBy(greatest)];

// The classes of each package, by the name with which it is imported.
module.exports = {
  "@datastructures-js/stack": { Stack },
  "@datastructures-js/queue": { Queue },
  "@datastructures-js/deque": { Deque },
  "@datastructures-js/heap": { Heap, MinHeap: heapBy(least), MaxHeap: heapBy(greatest) },
  "@datastructures-js/priority-queue": { PriorityQueue, MinPriorityQueue, MaxPriorityQueue },
};
