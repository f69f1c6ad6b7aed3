// The nodes that follow a skeleton's bones. One that lies between slots cuts the skeleton in two: the node itself
// paints the first slice, and a part paints each later one.
import type { Bone, Slot } from '@esotericsoftware/spine-core';
import * as layout from '../../assembly/layout.js';
import { core, heap } from '../core/instance.js';
import { copyBox } from '../draw/boxes.js';
import { RGB } from '../draw/placement.js';
import { identity, type Point } from '../geometry.js';
import { writeColor, writeOpacity } from '../scene/colors.js';
import { getInt, hasFlag, parentOf, touch } from '../scene/fields.js';
import { hitAreaOf } from '../scene/hit-shape.js';
import { Node } from '../scene/node.js';
import { addPart } from '../scene/parts.js';
import { move } from '../scene/placement.js';
import { Slice } from './slice.js';
import type { Survey } from './survey.js';

class LaterSlice extends Slice {
  readonly node = new Node();
  private readonly owner: Node;

  constructor(survey: Survey, owner: Node) {
    super(survey);
    this.owner = owner;
    this.takeHits(addPart(owner, this.node));
  }

  override contains(x: number, y: number): boolean {
    return !hitAreaOf(this.owner) && super.contains(x, y);
  }
}

interface Socket {
  readonly node: Node;
  readonly bone: Bone;
  /** For one between slots: the slot that it lies on, and what is drawn next. */
  readonly slot: Slot | null;
  readonly next: LaterSlice | null;
  /** Its place in the draw order, when the children were last arranged. */
  place: number;
}

export class Sockets {
  private readonly owner: Node;
  private readonly ownSlice: Slice;
  private all: Socket[] = [];

  constructor(owner: Node, ownSlice: Slice) {
    this.owner = owner;
    this.ownSlice = ownSlice;
  }

  /** The node for a bone, or for a slot on that bone. It is made if there is none. */
  nodeFor(bone: Bone, slot: Slot | null): Node {
    const { owner } = this;
    const known = this.all.find((each) => each.bone === bone && each.slot === slot && this.holds(each));
    if (known) return known.node;
    const node = new Node().attr({ name: (slot ?? bone).data.name });
    node.setCascadeColorEnabled(true);
    node.setCascadeOpacityEnabled(true);
    node.setAdditionalTransform(identity());
    owner.addChild(node);
    this.all.push({ node, bone, slot, next: slot && new LaterSlice(this.ownSlice.survey, owner), place: -1 });
    return node;
  }

  /** Call it once the owner's own slice has its bounds. Returns whether the slices have been cut anew. */
  update(hasChanged: boolean): boolean {
    const order = this.ownSlice.survey.skeleton.drawOrder.appliedPose;
    let isRecut = false;
    for (let i = 0; i < this.all.length && !isRecut; i++) {
      const socket = this.all[i]!;
      isRecut =
        !this.holds(socket) || socket.place !== (socket.slot ? order.indexOf(socket.slot) : order.length);
    }
    if (isRecut) this.arrange(order);
    for (let i = 0; i < this.all.length; i++) {
      const { node, bone, next } = this.all[i]!;
      if (hasChanged || isRecut) follow(node, bone);
      if (!next) continue;
      this.tint(next.node);
      if (!hasChanged && !isRecut) continue;
      copyBox(next.bounds, this.ownSlice.bounds);
      next.showOn(next.node);
    }
    return isRecut;
  }

  /** The frontmost part that paints at a point of the skeleton's space. */
  partAt({ x, y }: Point): Node | undefined {
    return this.all.findLast(({ next }) => next?.contains(x, y))?.next!.node;
  }

  private holds({ node }: Socket): boolean {
    return !node.isDestroyed() && parentOf(node) === this.owner;
  }

  /** All of them have a z of 0, and go before the game's other children with that z. */
  private arrange(order: Slot[]): void {
    const { owner } = this;
    for (const socket of this.all) {
      socket.place = socket.slot ? order.indexOf(socket.slot) : order.length;
      if (!this.holds(socket)) socket.next?.node.destroy();
    }
    this.all = this.all.filter((socket) => this.holds(socket)).toSorted((a, b) => a.place - b.place);
    const between = new Set<Node>();
    let slice = this.ownSlice;
    for (const { node, next, place } of this.all) {
      if (!next) continue;
      slice.end = next.first = place + 1;
      slice = next;
      between.add(node);
      owner.reorderChild(node, 0);
      core.reorder(next.node.$at, 0);
    }
    slice.end = slice.survey.places.length;
    for (const child of between.size ? owner.children : [])
      if (!between.has(child) && !child.getLocalZOrder()) owner.reorderChild(child, 0);
  }

  /** Gives a part as much of its owner's colour as it does not inherit. */
  private tint(part: Node): void {
    const { owner } = this;
    const shown = core.displayedColor(owner.$at);
    const rgb = hasFlag(owner, layout.CASCADES_COLOR) ? RGB : shown & RGB;
    const opacity = hasFlag(owner, layout.CASCADES_OPACITY | layout.ONE_PICTURE) ? 255 : shown >>> 24;
    if (getInt(part, layout.COLOR) === (rgb | (opacity << 24))) return;
    writeColor(part, rgb);
    writeOpacity(part, opacity, false);
  }
}

/** It writes the numbers itself, as the setters would make garbage in every step. */
function follow(node: Node, bone: Bone): void {
  const { a, b, c, d, worldX, worldY } = bone.appliedPose;
  if (!Number.isFinite(a + b + c + d + worldX + worldY)) return;
  const matrix = (core.ensureExtras(touch(node)) + layout.ADDITIONAL) >> 3;
  const position = move(node);
  const { f64 } = heap;
  f64[position] = worldX;
  f64[position + 1] = worldY;
  f64[matrix] = a;
  f64[matrix + 1] = c;
  f64[matrix + 2] = b;
  f64[matrix + 3] = d;
}
