// One node's tasks, oldest first. Adding, ending and finding one take constant time, however many there are.
import type { Task } from './tasks.js';

/** A search that passes this many tasks makes an index, which few nodes ever need. */
const LONGEST_SEARCH = 8;

export const searchCounts = {
  /** Tasks that searches have looked at or indexed. For tests. */
  visited: 0,
};

export class TaskList {
  oldest: Task | null = null;
  private newest: Task | null = null;
  private index: Map<unknown, Set<Task>> | null = null;

  add(task: Task): void {
    task.list = this;
    task.older = this.newest;
    if (this.newest) this.newest.newer = task;
    else this.oldest = task;
    this.newest = task;
    if (this.index) enter(this.index, task);
  }

  remove(task: Task): void {
    const { older, newer } = task;
    if (older) older.newer = newer;
    else this.oldest = newer;
    if (newer) newer.older = older;
    else this.newest = older;
    task.list = task.older = task.newer = null;
    if (!this.oldest) this.index = null;
    if (!this.index) return;
    for (const key of task.keys) {
      const tasks = this.index.get(key)!;
      tasks.delete(task);
      if (!tasks.size) this.index.delete(key);
    }
  }

  /** The oldest task with this key. */
  find(key: unknown): Task | undefined {
    let task = this.oldest;
    for (let passed = 0; task && passed < LONGEST_SEARCH; passed++, task = task.newer) {
      searchCounts.visited++;
      if (task.hasKey(key)) return task;
    }
    return task ? this.indexed(key)?.values().next().value : undefined;
  }

  /** Every task with this key, oldest first. */
  findAll(key: unknown): Task[] {
    if (this.isLong()) return [...(this.indexed(key) ?? [])];
    const found = [];
    for (let task = this.oldest; task; task = task.newer) if (task.hasKey(key)) found.push(task);
    return found;
  }

  count(key: unknown): number {
    if (this.isLong()) return this.indexed(key)?.size ?? 0;
    let count = 0;
    for (let task = this.oldest; task; task = task.newer) if (task.hasKey(key)) count++;
    return count;
  }

  private isLong(): boolean {
    let task = this.oldest;
    for (let passed = 0; task && passed < LONGEST_SEARCH; passed++, task = task.newer) searchCounts.visited++;
    return task !== null;
  }

  private indexed(key: unknown): Set<Task> | undefined {
    if (!this.index) {
      this.index = new Map();
      for (let task = this.oldest; task; task = task.newer) enter(this.index, task);
    }
    return this.index.get(key);
  }
}

function enter(index: Map<unknown, Set<Task>>, task: Task): void {
  searchCounts.visited++;
  for (const key of task.keys) index.set(key, (index.get(key) ?? new Set()).add(task));
}
