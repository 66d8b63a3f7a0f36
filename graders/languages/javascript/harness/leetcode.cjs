// The queue, deque and priority queue classes that LeetCode supplies without an import.
"use strict";

class Deque {
  #items = new Map();
  #first = 0;

  constructor(items = []) {
    for (const item of items) this.pushBack(item);
  }
  static fromArray(items) { return new this(items); }
  size() { return this.#items.size; }
  isEmpty() { return this.#items.size === 0; }
  clear() { this.#items.clear(); }
  front() { return this.#items.get(this.#first) ?? null; }
  back() { return this.#items.get(this.#first + this.size() - 1) ?? null; }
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
}

class PriorityQueue {
  #heap = [];
  #compare;

  constructor(order, items = []) {
    this.#compare = order.compare ?? order;
    for (const item of items) this.enqueue(item);
  }
  size() { return this.#heap.length; }
  isEmpty() { return this.#heap.length === 0; }
  clear() { this.#heap = []; }
  front() { return this.#heap[0] ?? null; }
  toArray() { return [...this.#heap].sort(this.#compare); }
  push(...given) { return this.enqueue(...given); }
  pop() { return this.dequeue(); }

  enqueue(item) {
    const heap = this.#heap;
    let at = heap.length;
    for (; at > 0 && this.#compare(heap[(at - 1) >> 1], item) > 0; at = (at - 1) >> 1) {
      heap[at] = heap[(at - 1) >> 1];
    }
    heap[at] = item;
    return this;
  }

  dequeue() {
    const heap = this.#heap;
    const [first, last] = [this.front(), heap.pop()];
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.#compare(last, heap[child]) > 0)) break;
      heap[at] = heap[child];
    }
    if (heap.length > 0) heap[at] = last;
    return first;
  }
}

// Returns a min-priority queue class if `sign` is 1, or a max-priority queue class if it is -1.
// Older solutions pass a `{ priority }` option, or a priority with each item, and then dequeue
// `{ priority, element }` objects.
function byPriority(sign) {
  return class extends PriorityQueue {
    #priority;

    constructor(options) {
      const key = typeof options === "function" ? options : (item) => item?.priority ?? item;
      super(options?.compare ?? ((a, b) => sign * ((key(a) > key(b)) - (key(a) < key(b)))));
      this.#priority = options?.priority;
    }

    enqueue(element, priority = this.#priority?.(element)) {
      return super.enqueue(priority === undefined ? element : { priority, element });
    }
  };
}

module.exports = { Deque, Queue, PriorityQueue, MinPriorityQueue: byPriority(1), MaxPriorityQueue: byPriority(-1) };
