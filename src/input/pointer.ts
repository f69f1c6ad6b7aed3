// One mouse, finger or pen: what it is over, and what it has pressed.
import type { Point } from '../geometry.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import type { NodePointerEvent } from './events.js';
import type { PointerInput } from './raw-input.js';
import {
  audienceOf,
  deliver,
  isPointerType,
  listens,
  pathOf,
  pick,
  type Audience,
  type Choice,
} from './routing.js';

/** In stage units. */
const DRAG_DISTANCE = 8;

/** Its `x` and `y` are where it began, and `place` is where its listener was then. */
interface Press extends Choice, Point {
  place: Point;
  button: number;
  audience: Audience;
}

export class Pointer {
  x = 0;
  y = 0;
  nativeEvent: PointerEvent | undefined;
  /** Set from a press on a listening node until its end. */
  press: Press | undefined;
  private hovered: Audience = new Map();
  private readonly stage: Stage;
  private readonly pointerId: number;
  private readonly pointerType: string;

  constructor(stage: Stage, pointerId: number, pointerType: string) {
    this.stage = stage;
    this.pointerId = pointerId;
    this.pointerType = pointerType;
  }

  /** Whether there is nothing to remember about it. */
  get idle(): boolean {
    return !this.press && !this.hovered.size;
  }

  /** @param hits - What lies under the pointer, or null if it is out of the picture. */
  handle(phase: PointerInput['type'], hits: Node[] | null, button: number): void {
    const blocked = this.stage.$inputBlocked;
    const found = blocked ? undefined : pick(this.stage, hits ?? [], isPointerType);
    const under = hits ? pathOf(found?.listener) : [];
    // A second press means that the first one's release was lost.
    if (phase === 'cancel' || phase === 'down' || blocked) this.release([]);
    const { press } = this;
    const path = press ? this.capturePath(press) : pathOf(found?.listener);
    const target = press && !pathOf(press.target).includes(path[0]!) ? path[0] : (press ?? found)?.target;

    if (phase === 'move' && press) {
      // A drag moves the node, so whether the pointer is over it is known only afterwards.
      this.send('pointermove', path, target, press.button);
      const now = hits && pick(this.stage, this.stage.$hitsAt(this.x, this.y), isPointerType);
      return this.hover(pathOf(now?.listener).filter((node) => path.includes(node)));
    }
    this.hover(press ? under.filter((node) => path.includes(node)) : under);
    if (phase === 'down' && found) {
      const audience = audienceOf(path);
      this.press = { ...found, button, audience, x: this.x, y: this.y, place: placeOf(found.listener) };
      this.send('pointerdown', path, target, button);
      // Handlers often add the listeners for the rest of a drag.
      for (const [node, listeners] of audienceOf(path)) if (listeners.length) audience.set(node, listeners);
    } else if (phase === 'move') {
      this.send('pointermove', path, target);
    } else if (phase === 'up') {
      const clicked = press?.button === 0 && press.listener === under[0] && !this.hasDragged(press);
      this.release(path, target);
      if (clicked && !path.some(refusesClicks)) this.send('click', path, target, 0);
      this.hover(this.pointerType === 'touch' ? [] : under);
    }
  }

  /** A pointer may rest for ever, and must not keep a whole forgotten scene alive meanwhile. */
  leaveDeparted(): void {
    for (const node of this.hovered.keys()) {
      if (!node.$context) return this.hover([...this.hovered.keys()].filter((other) => other.$context));
    }
  }

  /** A press that wanders over a still node, or stays still on a moving one, is still a click. */
  private hasDragged(press: Press): boolean {
    return isFar(this, press) && isFar(placeOf(press.listener), press.place);
  }

  /** From the pressed node up, wherever it is now. If it has gone, its nearest old ancestor takes over. */
  private capturePath({ audience }: Press): Node[] {
    const { listening } = this.stage.$context;
    return pathOf([...audience.keys()].find((node) => listening.has(node) && listens(node, isPointerType)));
  }

  /** Ends any press: with a release along the path, and a cancel for the others who saw it begin. */
  private release(path: Node[], target?: Node): void {
    const { press } = this;
    this.press = undefined;
    const reached = path.filter((node) => listens(node, isPointerType));
    this.send('pointerup', reached, target, press?.button ?? this.nativeEvent?.button ?? 0, press?.audience);
    if (!press) return;
    const missed = [...press.audience.keys()].filter((node) => !reached.includes(node));
    this.send('pointercancel', missed, press.listener, press.button, press.audience);
  }

  private hover(path: Node[]): void {
    const before = this.hovered;
    const now = path.filter((node) => listens(node, isPointerType));
    const button = this.press?.button;
    this.hovered = audienceOf(now);
    for (const node of before.keys())
      if (!now.includes(node)) this.send('pointerout', [node], node, button, before);
    for (const node of now.reverse()) if (!before.has(node)) this.send('pointerover', [node], node, button);
  }

  private send(
    type: NodePointerEvent['type'],
    nodes: Node[],
    target?: Node,
    button = -1,
    owed?: Audience,
  ): void {
    const { x, y, pointerId, pointerType, nativeEvent } = this;
    deliver(type, { x, y, pointerId, pointerType, nativeEvent, target, button }, nodes, owed);
  }
}

function placeOf(node: Node): Point {
  return node.isDestroyed() ? { x: 0, y: 0 } : node.convertToWorldSpace(node.getAnchorPointInPoints());
}

function isFar(a: Point, b: Point): boolean {
  return Math.hypot(a.x - b.x, a.y - b.y) > DRAG_DISTANCE;
}

/** A disabled button does, for itself and its descendants. */
function refusesClicks(node: Node): boolean {
  return (node as { $refusesClicks?: boolean }).$refusesClicks === true;
}
