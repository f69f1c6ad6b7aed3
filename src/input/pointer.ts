// One mouse, finger or pen: what it is over, and what it has pressed.
import type { Point } from '../geometry.js';
import { isListening } from '../scene/belongings.js';
import type { Node } from '../scene/node.js';
import { viewHooks } from '../scene/view-hooks.js';
import type { Stage } from '../stage/stage.js';
import type { NodePointerEvent } from './events.js';
import type { PointerInput } from './raw-input.js';
import {
  cursorOf,
  deliver,
  isCovered,
  listensToPointers,
  pathOf,
  pick,
  refusesClicks,
  type Audience,
  type Choice,
} from './routing.js';

/** In stage units. */
export const DRAG_DISTANCE = 8;

/** Its `x` and `y` are where it began, and `place` is where its listener was then. */
interface Press extends Choice, Point {
  place: Point;
  button: number;
  audience: Audience;
  taken: boolean;
  /** Whether a handler of its moves has moved a camera, or tried to. */
  panned?: boolean;
  /** Coming back to where it began does not undo this. */
  dragged?: boolean;
  /** Those that were open when it began. */
  dialogs: readonly Node[];
}

export class Pointer {
  readonly pointerId: number;
  readonly pointerType: string;
  /** Where it was first seen, which for a finger is where it landed. */
  readonly origin: Point;
  x: number;
  y: number;
  /** One for each button that went down on a listening node, oldest first. */
  presses: Press[] = [];
  /** The CSS cursor that it asks for. */
  cursor = '';
  private deltaX = 0;
  private deltaY = 0;
  private nativeEvent: PointerEvent | undefined;
  private hovered: Audience = new Set();
  private readonly stage: Stage;
  /** What lies under a point, or null if it is out of the picture. */
  private readonly hitsAt: (point: Point) => Node[] | null;

  constructor(stage: Stage, first: PointerInput, hitsAt: (point: Point) => Node[] | null) {
    this.stage = stage;
    this.origin = { x: first.x, y: first.y };
    this.x = first.x;
    this.y = first.y;
    this.pointerId = first.pointerId ?? 1;
    this.pointerType = first.pointerType ?? 'mouse';
    this.hitsAt = hitsAt;
  }

  /** Says whether the pointer is still there afterwards. */
  handle({ type, x, y, button, nativeEvent }: PointerInput): boolean {
    Object.assign(this, { deltaX: x - this.x, deltaY: y - this.y, x, y, nativeEvent });
    const gone = type === 'cancel' || type === 'leave';
    for (const press of this.presses) {
      // A second press of one button means that the first one's release was lost.
      const lost = type === 'down' && press.button === (button ?? 0);
      if (lost || type === 'cancel' || this.stage.$inputBlocked || this.isCutOff(press))
        this.release(press, []);
    }
    const [first] = this.presses;
    if (type === 'move' && first) {
      const { input } = this.stage;
      const pans = input.$countPans?.();
      this.send('pointermove', ...this.route(first), first.button);
      first.panned ||= pans !== input.$countPans?.();
      first.dragged = this.hasDragged(first);
      // A drag moves the node, so whether the pointer is over it is known only afterwards.
      this.look();
      return true;
    }

    const hits = gone ? null : this.hitsAt(this);
    const found = this.choose(hits, listensToPointers);
    this.hover(hits && found);
    if (type === 'move') this.send('pointermove', pathOf(found?.listener), found?.target);
    if (type === 'down') this.press(first ?? found, button ?? 0);
    if (type === 'up') this.lift(button, found, hits !== null);
    const stays = !gone && !(type === 'up' && this.pointerType === 'touch');
    if (type === 'up') this.hover(stays ? hits && found : null);
    this.findCursor(stays ? hits : null);
    return stays || this.presses.length > 0;
  }

  /** Follows the scene under a pointer that has not moved. */
  rest(): void {
    this.deltaX = this.deltaY = 0;
    this.nativeEvent = undefined;
    this.look();
  }

  /** A pointer may rest for ever. Meanwhile it must not keep a forgotten scene alive, nor a press under a dialog. */
  leaveDeparted(): void {
    if (this.presses.length)
      for (const press of this.presses) if (this.isCutOff(press)) this.release(press, []);
    for (const node of this.hovered) {
      if (!node.$context) return this.setHovered([...this.hovered]);
    }
  }

  /** Whether an overlay or a dialog has since come between the press and its node, or its view has gone. */
  private isCutOff(press: Press): boolean {
    const { listener, dialogs } = press;
    return (
      isCovered(listener) ||
      !!this.stage.input.$focus?.cutsOff(listener, dialogs) ||
      !!viewHooks?.hasLostView(press)
    );
  }

  private choose(hits: Node[] | null, wants: (node: Node) => unknown): Choice | undefined {
    return this.stage.$inputBlocked ? undefined : pick(this.stage, hits ?? [], wants);
  }

  private look(): void {
    const hits = this.hitsAt(this);
    this.hover(hits && this.choose(hits, listensToPointers));
    this.findCursor(hits);
  }

  private findCursor(hits: Node[] | null): void {
    const over =
      this.presses[0] ?? (hits && this.choose(hits, (node) => cursorOf(node) || listensToPointers(node)));
    this.cursor = pathOf(over?.target).map(cursorOf).find(Boolean) ?? '';
  }

  private press(choice: Choice | undefined, button: number): void {
    if (!choice) return;
    const { target, listener } = choice;
    const path = pathOf(listener);
    const audience = new Set(path.filter(isListening));
    const { x, y } = this;
    this.presses = [
      ...this.presses,
      {
        target,
        listener,
        button,
        audience,
        x,
        y,
        place: placeOf(listener),
        taken: false,
        dialogs: this.stage.input.$focus?.openDialogs() ?? [],
      },
    ];
    this.send('pointerdown', path, target, button);
  }

  private lift(button: number | undefined, found: Choice | undefined, inPicture: boolean): void {
    // A release that names no pressed button ends the oldest press, unless the browser says that one is still down.
    const press =
      this.presses.find((other) => other.button === button) ??
      (this.nativeEvent?.buttons ? undefined : this.presses[0]);
    if (!press) return this.send('pointerup', pathOf(found?.listener), found?.target, button ?? 0);
    const [path, target] = this.route(press);
    const clicked =
      !press.button && inPicture && press.listener === found?.listener && !this.hasDragged(press);
    this.release(press, path, target);
    if (clicked && !path.some(refusesClicks)) this.send('click', path, target, 0);
  }

  /** A press that wanders over a still node, or stays still on a moving one, is still a click. */
  private hasDragged(press: Press): boolean {
    return (
      press.taken ||
      press.dragged ||
      (isFar(this, press) && (press.panned || isFar(placeOf(press.listener), press.place)))
    );
  }

  /** From the pressed node up, wherever it is now. If it has gone, its nearest old ancestor takes over. */
  private route({ audience, target }: Press): [path: Node[], target: Node | undefined] {
    const path = pathOf(
      [...audience].find((node) => node.$context === this.stage.$context && listensToPointers(node)),
    );
    return [path, pathOf(target).includes(path[0]!) ? target : path[0]];
  }

  /** Ends a press: with a release along the path, and a cancel for the others who saw it begin. */
  private release(press: Press, path: Node[], target?: Node): void {
    this.presses = this.presses.filter((other) => other !== press);
    const reached = path.filter(listensToPointers);
    this.send('pointerup', reached, target, press.button, press.audience);
    this.cancel(press, reached);
  }

  private cancel({ audience, listener, button }: Press, spared: Node[]): void {
    const missed = [...audience].filter((node) => !spared.includes(node));
    this.send('pointercancel', missed, listener, button, audience);
  }

  private readonly take = (node: Node): boolean => {
    for (const press of this.presses) {
      const before = { ...press };
      const path = pathOf(node);
      Object.assign(press, { listener: node, target: node, audience: new Set(path), taken: true });
      this.cancel(before, path);
    }
    return this.presses.length > 0;
  };

  /** During a press, only the pressed node and its ancestors can be hovered. */
  private hover(found: Choice | null | undefined): void {
    const under = pathOf(found?.listener);
    const held = this.presses[0] ? this.route(this.presses[0])[0] : under;
    this.setHovered(under.filter((node) => held.includes(node)));
  }

  private setHovered(path: Node[]): void {
    const before = this.hovered;
    const now = path.filter(listensToPointers);
    const button = this.presses[0]?.button;
    this.hovered = new Set(now);
    for (const node of before) if (!now.includes(node)) this.send('pointerout', [node], node, button, before);
    for (const node of now.reverse()) if (!before.has(node)) this.send('pointerover', [node], node, button);
  }

  private send(
    type: NodePointerEvent['type'],
    nodes: Node[],
    target?: Node,
    button = -1,
    owed?: Audience,
  ): void {
    const { x, y, deltaX, deltaY, pointerId, pointerType, nativeEvent, take } = this;
    deliver(type, { x, y, deltaX, deltaY, pointerId, pointerType, nativeEvent, target, button }, nodes, {
      owed,
      take,
    });
  }
}

function placeOf(node: Node): Point {
  return node.isDestroyed() ? { x: 0, y: 0 } : node.convertToWorldSpace(node.getAnchorPointInPoints());
}

function isFar(a: Point, b: Point): boolean {
  return Math.hypot(a.x - b.x, a.y - b.y) > DRAG_DISTANCE;
}
