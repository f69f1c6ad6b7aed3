import { CONTACT, DISTANCE, FROM, NORMAL, RADIUS, TO } from '../../assembly/collision/layout.js';
import { callable, fail, notNegative, object, reject } from '../checks.js';
import { heap } from '../core/instance.js';
import { addressOf } from '../core/parking.js';
import type { Point, Rect } from '../geometry.js';
import { checkNode } from '../scene/arguments.js';
import { NodeHandle } from '../scene/handle.js';
import type { Node } from '../scene/node.js';
import type { Obstacle } from '../tiles/obstacles.js';
import { Bodies } from './bodies.js';
import { exchange, kernels } from './kernels.js';
import { Member, type ColliderShape } from './member.js';
import { visitAll, visitPairs, visitResults } from './results.js';
import { aimAt, findFirst, findPairs, pushApart, sharedAncestor } from './searches.js';
import { track } from './spaces.js';
import { pushOutOfWalls } from './walls.js';

/** What {@link Colliders.cast} met. `x` and `y` are where the ray, or the centre of the circle, then was. */
export interface CastHit<T extends Node = Node> extends Point {
  node: T;
  /** From the start: 0 if it began inside the shape. */
  distance: number;
  /** A unit vector that points out of the shape. It is zero only from the very centre of a circle. */
  normalX: number;
  normalY: number;
}

type Visit = (node: Node) => void;

const EVERY_BODY = 0x7fffffff;

/**
 * A set of nodes with shapes, which answers what overlaps and what is near. Shapes follow their nodes, so nothing needs
 * updating, and a node collides only while it is inside the set's space. Results come in the order in which the nodes
 * joined, unless by distance. A callback may make any edit: a node that it removes is not visited again.
 *
 * A _place_ is a point in the space, or any node in its tree, which stands for its anchor point and is never its own result.
 */
export class Colliders<T extends Node = Node> {
  /** @internal */
  private readonly $bodies: Bodies;

  /** @param space - The node in whose space shapes are compared, such as the one that the camera moves. */
  constructor(space: Node) {
    checkNode('new Colliders', 'the space', space);
    addressOf(space);
    this.$bodies = new Bodies(space);
  }

  /** How many of its nodes are colliding, which is to say inside its space. */
  get size(): number {
    return this.$bodies.size;
  }

  /**
   * Gives a node a shape in this set, in place of any that it had, and returns the node. It may be put in the space
   * later, and taken out and put back. Throws if it is in the same tree as the space, but outside it.
   */
  add<Added extends T>(node: Added, shape: ColliderShape = {}): Added {
    const bodies = this.$bodies;
    checkNode('Colliders.add', 'the node', node);
    const member = new Member(node, shape);
    const top = sharedAncestor(node, bodies.space);
    if (top && top !== bodies.space.$at)
      fail(
        'INVALID_ARGUMENT',
        node,
        `it is not inside ${bodies.space.$describe()}, the space of these colliders. Choose a space that holds all that collides.`,
      );
    node.$refreshSize();
    track(node);
    bodies.noteCrossing(node, false);
    bodies.known.set(node, member);
    bodies.noteCrossing(node, top !== 0);
    return node;
  }

  /** Takes away a node's shape, if it has one. A node that leaves the space stops colliding without this. */
  remove(node: T): void {
    checkNode('Colliders.remove', 'the node', node);
    this.$bodies.noteCrossing(node, false);
    this.$bodies.known.delete(node);
  }

  /** Whether the node is colliding in this set. */
  has(node: Node): boolean {
    checkNode('Colliders.has', 'the node', node);
    return this.size > 0 && (this.$bodies.known.get(node)?.index ?? -1) >= 0;
  }

  /** Visits every node that is colliding. */
  forEach(visit: (node: T) => void): void {
    callable('Colliders.forEach', 'the callback', visit);
    visitAll(this.$bodies, visit as Visit);
  }

  /** Visits each pair of this set's nodes that overlap, once. Shapes that only touch do not overlap. */
  forEachOverlap(visit: (earlier: T, later: T) => void): void;
  /** Visits each of this set's nodes with each of the others that it overlaps. Both sets must have one space. */
  forEachOverlap<Other extends Node>(others: Colliders<Other>, visit: (mine: T, theirs: Other) => void): void;
  forEachOverlap(first: unknown, second?: unknown): void {
    const subject = 'Colliders.forEachOverlap';
    const isWithin = typeof first === 'function' && second === undefined;
    const theirs = isWithin ? this.$bodies : this.$bodiesOf(subject, first);
    const visit = callable(subject, 'the callback', isWithin ? first : second) as () => void;
    visitPairs(findPairs(subject, this.$bodies, theirs), this.$bodies, theirs, visit);
  }

  /** Visits each node whose shape holds the place, edges included. */
  forEachAt(place: Point, visit: (node: T) => void): void {
    this.$aim('Colliders.forEachAt', place, place, 0);
    this.$visitArea('Colliders.forEachAt', 0, place, visit);
  }

  /** Visits each node whose shape reaches into a circle. */
  forEachInCircle(centre: Point, radius: number, visit: (node: T) => void): void {
    this.$aim('Colliders.forEachInCircle', centre, centre, radius);
    this.$visitArea('Colliders.forEachInCircle', 0, centre, visit);
  }

  /** Visits each node whose shape reaches into an upright box in the space. */
  forEachInBox(box: Rect, visit: (node: T) => void): void {
    const subject = 'Colliders.forEachInBox';
    if (object(subject, 'the box', box) instanceof NodeHandle)
      reject(subject, 'the box', 'a rectangle, such as a bounding box', box);
    aimAt(subject, this.$bodies.space, FROM, box);
    heap.f64[exchange + TO] = box.x + notNegative(subject, "the box's width", box.width);
    heap.f64[exchange + TO + 1] = box.y + notNegative(subject, "the box's height", box.height);
    this.$visitArea(subject, 1, null, visit);
  }

  /** The node whose shape is nearest to a place, of those no further than `within` that the filter accepts. */
  nearest(place: Point, within: number = Infinity, filter?: (node: T) => boolean): T | null {
    this.$aim('Colliders.nearest', place, place, within === Infinity ? Number.MAX_VALUE : within);
    if (filter !== undefined) callable('Colliders.nearest', 'the filter', filter);
    return (findFirst(this.$bodies, 0, place, filter)?.node ?? null) as T | null;
  }

  /** The first shape that a ray meets between two places, or a circle if given a radius, of those that the filter accepts. */
  cast(from: Point, to: Point, radius: number = 0, filter?: (node: T) => boolean): CastHit<T> | null {
    this.$aim('Colliders.cast', from, to, radius);
    if (filter !== undefined) callable('Colliders.cast', 'the filter', filter);
    const member = findFirst(this.$bodies, 1, from, filter);
    if (!member) return null;
    const { f64 } = heap;
    return {
      node: member.node as T,
      x: f64[exchange + CONTACT]!,
      y: f64[exchange + CONTACT + 1]!,
      distance: f64[exchange + DISTANCE]!,
      normalX: f64[exchange + NORMAL]!,
      normalY: f64[exchange + NORMAL + 1]!,
    };
  }

  /** Visits every node that {@link cast} would meet if none stopped it, in the order that it meets them. */
  forEachAlong(from: Point, to: Point, radius: number, visit: (node: T) => void): void {
    this.$aim('Colliders.forEachAlong', from, to, radius);
    callable('Colliders.forEachAlong', 'the callback', visit);
    const count = kernels.findRanked(this.$bodies.fitted(), 1, EVERY_BODY);
    visitResults(count, this.$bodies, from, visit as Visit);
  }

  /**
   * Moves overlapping nodes apart, each by half. Given `obstacles`, it instead moves this set's nodes out of those,
   * which stay. One push can cause another overlap, so a crowd settles over a few calls: make one in each step.
   *
   * @param obstacles - Another set, or whatever stops {@link moveBox}, such as a map. That meets the upright box around
   *   each shape.
   */
  separate(obstacles?: Colliders<Node> | Obstacle | readonly Obstacle[]): void {
    if (Array.isArray(obstacles) && obstacles.some((one) => one instanceof Colliders))
      fail(
        'INVALID_ARGUMENT',
        'Colliders.separate',
        'a list cannot hold a set. Give each set in a call of its own.',
      );
    if (obstacles !== undefined && !(obstacles instanceof Colliders))
      return pushOutOfWalls(this.$bodies, obstacles);
    const theirs = obstacles === undefined ? this.$bodies : this.$bodiesOf('Colliders.separate', obstacles);
    pushApart(this.$bodies, theirs);
  }

  /** @internal */
  private $aim(subject: string, from: Point, to: Point, radius: number): void {
    if (!(Number.isFinite(radius) && radius >= 0)) notNegative(subject, 'the radius', radius);
    aimAt(subject, this.$bodies.space, FROM, from);
    if (to !== from) aimAt(subject, this.$bodies.space, TO, to);
    else
      for (let axis = 0; axis < 2; axis++) heap.f64[exchange + TO + axis] = heap.f64[exchange + FROM + axis]!;
    heap.f64[exchange + RADIUS] = radius;
  }

  /** @internal */
  private $visitArea(subject: string, isBox: number, except: unknown, visit: (node: T) => void): void {
    callable(subject, 'the callback', visit);
    visitResults(kernels.findInArea(this.$bodies.fitted(), isBox), this.$bodies, except, visit as Visit);
  }

  /** @internal */
  private $bodiesOf(subject: string, others: unknown): Bodies {
    if (!(others instanceof Colliders)) reject(subject, 'the other set', 'a Colliders', others);
    if (others.$bodies.space !== this.$bodies.space)
      fail('INVALID_ARGUMENT', subject, 'the two sets have different spaces. Make both with the same node.');
    return others.$bodies;
  }
}
