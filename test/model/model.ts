// The slow, obvious scene graph that the real one is compared with. It shares no code with it.

const RADIANS = Math.PI / 180;

interface Member {
  node: ModelNode;
  z: number;
  y: number;
  joins: boolean;
}

export class ModelNode {
  id: number;
  parent: ModelNode | null = null;
  children: ModelNode[] = [];
  arrival = 0;
  localZOrder = 0;
  globalZOrder = 0;
  sortingGroup = false;
  ySort = false;
  joinsYSort = false;
  visible = true;
  tag = -1;
  name = '';
  x = 0;
  y = 0;
  normalized: { x: number; y: number } | null = null;
  scaleX = 1;
  scaleY = 1;
  rotationX = 0;
  rotationY = 0;
  skewX = 0;
  skewY = 0;
  anchor = { x: 0, y: 0 };
  size = { width: 0, height: 0 };
  ignoresAnchor = false;
  additional: number[] | null = null;
  opacity = 255;
  red = 255;
  cascadesOpacity = false;
  cascadesColor = false;

  constructor(id: number) {
    this.id = id;
  }

  add(child: ModelNode, z: number) {
    this.children.push(child);
    child.parent = this;
    this.reorder(child, z);
  }

  reorder(child: ModelNode, z: number) {
    child.localZOrder = z;
    child.arrival = 1 + Math.max(...this.children.map((sibling) => sibling.arrival));
  }

  detach() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
    this.parent = null;
  }

  sortedChildren() {
    return this.children.toSorted((a, b) => a.localZOrder - b.localZOrder || a.arrival - b.arrival);
  }

  sort() {
    this.children = this.sortedChildren();
  }

  subtree(): ModelNode[] {
    return [this, ...this.children.flatMap((child) => child.subtree())];
  }

  top(): ModelNode {
    return this.parent?.top() ?? this;
  }

  /** Sorts as a frame does, and lists the shown nodes back to front. */
  drawOrder(): ModelNode[] {
    if (!this.visible) return [];
    return this.#items(0)
      .toSorted((a, b) => a.z - b.z)
      .flatMap((item) => item.nodes);
  }

  /** The in-order walk, in which a sorting group below this node is a single item. */
  #items(ownZ: number): { z: number; nodes: ModelNode[] }[] {
    const members = this.#members(this.ySort, 0, (x, y) => [x, y]);
    if (this.ySort) members.sort((a, b) => a.z - b.z || b.y - a.y);
    const itemsOf = ({ node, joins }: Member) => {
      if (joins) return [{ z: node.globalZOrder, nodes: [node] }];
      if (node.sortingGroup) return [{ z: node.globalZOrder, nodes: node.drawOrder() }];
      return node.#items(node.globalZOrder);
    };
    return [
      ...members.filter(({ z }) => z < 0).flatMap(itemsOf),
      { z: ownZ, nodes: [this] },
      ...members.filter(({ z }) => z >= 0).flatMap(itemsOf),
    ];
  }

  /** The shown children, each followed by its own if it joins a y-sort. */
  #members(sortsByY: boolean, baseZ: number, toSorter: (x: number, y: number) => number[]): Member[] {
    this.sort();
    for (const child of this.children) {
      if (!child.normalized) continue;
      child.x = child.normalized.x * this.size.width;
      child.y = child.normalized.y * this.size.height;
    }
    return this.children
      .filter((child) => child.visible)
      .flatMap((node) => {
        const z = Math.min(Math.max(baseZ + node.localZOrder, -(2 ** 31)), 2 ** 31 - 1);
        const joins = sortsByY && node.joinsYSort && !node.sortingGroup;
        const inside = joins ? node.#members(true, z, (x, y) => toSorter(...node.toParent(x, y))) : [];
        return [{ node, z, y: toSorter(node.x, node.y)[1], joins }, ...inside];
      });
  }

  displayed(channel: 'opacity' | 'red'): number {
    const inherits = channel === 'opacity' ? this.parent?.cascadesOpacity : this.parent?.cascadesColor;
    return inherits ? Math.floor((this[channel] * this.parent!.displayed(channel)) / 255) : this[channel];
  }

  /** How far apart two correct computations may put a point that is this far from the node's origin. */
  roundingError(reach: number): number {
    const [a, b, c, d, tx, ty] = this.additional ?? [1, 0, 0, 0, 0, 0];
    const pivot = Math.hypot(this.anchor.x * this.size.width, this.anchor.y * this.size.height);
    const stretch =
      (1 + Math.abs(Math.tan(this.skewX * RADIANS)) + Math.abs(Math.tan(this.skewY * RADIANS))) *
      Math.max(Math.abs(this.scaleX), Math.abs(this.scaleY)) *
      (this.rotationX === this.rotationY ? 1 : Math.SQRT2);
    const inner = reach * Math.hypot(a, b, c, d) + Math.hypot(tx, ty) + pivot;
    const outer = inner * stretch + Math.hypot(this.x, this.y) + pivot;
    return this.parent ? this.parent.roundingError(outer) : outer * 1e-14;
  }

  /** Takes a point through each step in turn, where the core multiplies matrices. */
  toWorld(x: number, y: number): [number, number] {
    [x, y] = this.toParent(x, y);
    return this.parent ? this.parent.toWorld(x, y) : [x, y];
  }

  toParent(x: number, y: number): [number, number] {
    if (this.additional) {
      const [a, b, c, d, tx, ty] = this.additional;
      [x, y] = [a * x + c * y + tx, b * x + d * y + ty];
    }
    const [pivotX, pivotY] = [this.anchor.x * this.size.width, this.anchor.y * this.size.height];
    const [alpha, beta] = [this.rotationX * RADIANS, this.rotationY * RADIANS];
    [x, y] = [x - pivotX, y - pivotY];
    [x, y] = [x + y * Math.tan(this.skewX * RADIANS), y + x * Math.tan(this.skewY * RADIANS)];
    [x, y] = [x * this.scaleX, y * this.scaleY];
    [x, y] = [x * Math.cos(beta) + y * Math.sin(alpha), y * Math.cos(alpha) - x * Math.sin(beta)];
    [x, y] = [x + this.x, y + this.y];
    if (this.ignoresAnchor) [x, y] = [x + pivotX, y + pivotY];
    return [x, y];
  }
}
