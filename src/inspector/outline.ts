// Numbers the rows of a partly expanded tree. It keeps runs of siblings, not rows, so a node with 100,000 children
// costs one entry and the `children` snapshot that the library caches.
import type { Node } from '../index.js';

/** The siblings from `from` up to `to`. Only the last of them can be expanded. */
interface Run {
  siblings: readonly Node[];
  from: number;
  to: number;
  depth: number;
}

export class Outline {
  readonly length: number = 0;
  private readonly runs: Run[] = [];

  /** The expanded nodes must all be alive. The outline does not follow later edits. */
  constructor(roots: readonly Node[], expanded: ReadonlySet<Node>) {
    const expandedUnder = new Map<Node | null, Node[]>();
    for (const node of expanded) {
      expandedUnder.set(node.parent, [...(expandedUnder.get(node.parent) ?? []), node]);
    }
    const pending = split(roots, expandedUnder.get(null), 0).reverse();
    for (let run; (run = pending.pop());) {
      this.runs.push(run);
      this.length += run.to - run.from;
      const last = run.siblings[run.to - 1]!;
      if (expanded.has(last))
        pending.push(...split(last.children, expandedUnder.get(last), run.depth + 1).reverse());
    }
  }

  at(index: number): { node: Node; depth: number } {
    for (const { siblings, from, to, depth } of this.runs) {
      if (index < to - from) return { node: siblings[from + index]!, depth };
      index -= to - from;
    }
    throw new RangeError('The outline has no such row.');
  }

  /** -1 if the node has no row. */
  indexOf(node: Node): number {
    let start = 0;
    for (const { siblings, from, to } of this.runs) {
      for (let i = from; i < to; i++) if (siblings[i] === node) return start + i - from;
      start += to - from;
    }
    return -1;
  }
}

/** Cuts a list of siblings after each expanded one. */
function split(siblings: readonly Node[], expanded: Node[] | undefined, depth: number): Run[] {
  const cuts = (expanded ?? []).map((node) => siblings.indexOf(node) + 1).sort((a, b) => a - b);
  return [...cuts, siblings.length]
    .map((to, i) => ({ siblings, from: cuts[i - 1] ?? 0, to, depth }))
    .filter(({ from, to }) => from < to);
}
