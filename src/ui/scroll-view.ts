import { HEIGHT, SCALE_X, SCALE_Y, WIDTH } from '../../assembly/layout.js';
import { fail, finite, reject } from '../checks.js';
import type { Clip } from '../draw/content.js';
import { edgesOf } from '../draw/edges.js';
import { clamp, transformRect, type Point, type Rect } from '../geometry.js';
import type { NodePointerEvent, NodeWheelEvent } from '../input/events.js';
import { DRAG_DISTANCE } from '../input/pointer.js';
import { pathOf } from '../input/routing.js';
import { Path } from '../nodes/drawing/path.js';
import { rectContainsPoint } from '../rects.js';
import { checkNode } from '../scene/arguments.js';
import { setGroup } from '../scene/content.js';
import { getNumber } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import type { Entry } from './entry.js';
import { RING_REACH } from './focus-ring.js';
import { Panel } from './panel.js';
import { ScrollAxis } from './scroll-axis.js';
import { ScrollBar } from './scroll-bar.js';
import { addFace, checkContent, checkOptions, chooseSize, type Face } from './skin.js';
import { makeEntry, widgetsOf } from './stage-widgets.js';
import { isFlat, keepPresses, shapeWidget, type WidgetOptions } from './widget.js';

const DIRECTIONS = ['vertical', 'horizontal', 'both'] as const;
/** How far an arrow scrolls a view that has focus itself. */
const ARROW_STEP = 40;
/** How much of the view Page Up and Page Down scroll by. */
const PAGE_SHARE = 0.875;
/** In units a second. A press on content that glides faster than this only stops it. */
const CATCHING_SPEED = 100;

/** For a new {@link ScrollView}. */
export interface ScrollViewOptions extends WidgetOptions {
  /** What scrolls, often a {@link Layout}. Its bounding box says how far. An empty node by default. */
  content?: Node;
  /** `'vertical'` by default. */
  direction?: (typeof DIRECTIONS)[number];
  /** By default the background's, or else 300. */
  width?: number;
  /** By default the background's, or else 200. */
  height?: number;
  /** None by default. */
  background?: Face;
  /** The thumb of the scroll bar, which is resized as it needs. A view that scrolls both ways needs a picture. */
  bar?: Face;
  /** See {@link ScrollView.onScroll}. */
  onScroll?: () => void;
}

interface Drag {
  readonly pointerId: number;
  /** Where it last moved the content, or else where it began, on the stage. */
  from: Point;
  /** The scroll bar that it holds, if any. */
  readonly bar: ScrollBar | undefined;
  scrolls: boolean;
}

/**
 * A window on content that is larger, moved by dragging, the wheel and focus. Its anchor starts at its centre.
 * A frame costs what is in view, however long the content is. It glides even while the game is paused.
 */
export class ScrollView extends Panel {
  /** Add children to this, not to the view. The view sets its position. */
  readonly content: Node;
  /** Called before a frame is drawn, if the view has scrolled since the last. */
  onScroll: (() => void) | null;
  /** @internal */
  private readonly $direction: (typeof DIRECTIONS)[number];
  /** @internal */
  private readonly $across = new ScrollAxis();
  /** @internal */
  private readonly $down = new ScrollAxis();
  /** @internal */
  private readonly $bars: ScrollBar[] = [];
  /** @internal */
  private readonly $entry: Entry;
  /** @internal The sizes and offsets that the content was last placed for. */
  private readonly $placed = { width: NaN, height: NaN, contentWidth: NaN, contentHeight: NaN, x: 0, y: 0 };
  /** @internal */
  private $scrolled = false;
  /** @internal */
  private $drag: Drag | undefined;

  constructor(options: ScrollViewOptions = {}) {
    const subject = 'new ScrollView';
    checkOptions(subject, options, ['content', 'direction', 'onScroll'], ['background', 'bar']);
    const { content = new Node(), direction = 'vertical', background, bar } = options;
    checkContent(subject, content, [background, bar]);
    if (!DIRECTIONS.includes(direction))
      reject(subject, 'direction', `one of ${DIRECTIONS.join(', ')}`, direction);
    if (direction === 'both' && bar instanceof Node)
      fail('INVALID_ARGUMENT', subject, 'two bars cannot share a node. Give a texture or a sprite frame.');
    const size = chooseSize(subject, options, background, { width: 300, height: 200 });
    super(size);
    this.content = content;
    if (!options.content) {
      content.setCascadeOpacityEnabled(true);
      content.setCascadeColorEnabled(true);
    }
    this.onScroll = options.onScroll ?? null;
    this.$direction = direction;
    shapeWidget(this);
    this.$arrange((now) => setGroup(this, { clip: clipTo({ x: 0, y: 0, ...now }) }));
    if (background) addFace(this, background, -1);
    this.addChild(content, 0);
    if (direction !== 'horizontal') this.$bars.push(new ScrollBar(this, this.$down, true, bar));
    if (direction !== 'vertical') this.$bars.push(new ScrollBar(this, this.$across, false, bar));
    this.$entry = makeEntry(
      this,
      {
        role: 'group',
        scrolled: content,
        reveal: (node) => this.scrollToChild(node),
        nudge: ({ x, y }) => this.$scrollBy(x * ARROW_STEP, -y * ARROW_STEP),
        canScroll: ({ x, y }) => this.$across.canMove(x) || this.$down.canMove(-y),
        page: (pages) => this.$page(pages),
      },
      options.accessibleName,
    );
    this.$place();

    // Presses are heard in the capture phase, as buttons stop them. Moves are heard as they bubble, so that inner
    // widgets get the first chance to take a drag.
    this.on('pointerdown', (event) => this.$press(event), { capture: true });
    this.on('pointermove', (event) => this.$move(event));
    for (const type of ['pointerup', 'pointercancel'] as const)
      this.on(type, (event) => this.$lift(event), { capture: true });
    this.on('wheel', (event) => this.$wheel(event));
    keepPresses(this);
  }

  /** How far it has scrolled from the content's left. It is kept from 0 to {@link maxScrollX}. */
  get scrollX(): number {
    this.$place();
    return this.$across.offset;
  }

  set scrollX(value: number) {
    this.scrollTo(value, this.scrollY);
  }

  /** How far it has scrolled down from the content's top. It is kept from 0 to {@link maxScrollY}. */
  get scrollY(): number {
    this.$place();
    return this.$down.offset;
  }

  set scrollY(value: number) {
    this.scrollTo(this.scrollX, value);
  }

  /** 0 if the content fits, or the view does not scroll that way. */
  get maxScrollX(): number {
    this.$place();
    return this.$across.range;
  }

  /** See {@link maxScrollX}. */
  get maxScrollY(): number {
    this.$place();
    return this.$down.range;
  }

  /** Sets {@link scrollX} and {@link scrollY}, and ends any glide. */
  scrollTo(x: number, y: number): void {
    finite(this, 'scrollX', x);
    finite(this, 'scrollY', y);
    this.$place();
    this.$across.jumpTo(x);
    this.$down.jumpTo(y);
    this.$place();
  }

  /** Scrolls as little as will bring a descendant of the content into view. Of a larger one, the top left shows. */
  scrollToChild(node: Node): void {
    checkNode('ScrollView.scrollToChild', 'the node', node);
    const path = pathOf(node);
    if (!path.includes(this.content))
      fail('NOT_A_CHILD', node, "it is not inside this scroll view's content.");
    for (const ancestor of path) ancestor.$refreshSize();
    this.$place();
    let box = { x: 0, y: 0, ...node.getContentSize() };
    for (const step of path.slice(0, path.indexOf(this)))
      box = transformRect(step.getNodeToParentTransform(), box);
    const { width, height } = this.$placed;
    this.$scrollBy(
      shortfall(box.x, box.width, width),
      shortfall(height - box.y - box.height, box.height, height),
    );
  }

  /** @internal */
  override $entered(stage: Stage): void {
    widgetsOf(stage.$context).tended.add(this);
  }

  /** @internal */
  override $exited(stage: Stage): void {
    widgetsOf(stage.$context).tended.delete(this);
    this.$drag = undefined;
    this.$across.speed = this.$down.speed = 0;
  }

  /** @internal */
  $advance(dt: number): void {
    const motion = this.$drag ? 'measure' : 'glide';
    this.$across[motion](dt);
    this.$down[motion](dt);
  }

  /** @internal */
  $fit(): void {
    this.$place();
    if (!this.$scrolled) return;
    this.$scrolled = false;
    this.onScroll?.();
  }

  /** @internal Follows the offsets and the sizes. It edits nothing unless one has changed. */
  private $place(): void {
    const { content, $placed: placed, $across: across, $down: down } = this;
    if (content.isDestroyed()) return;
    content.$refreshSize();
    const width = getNumber(this, WIDTH);
    const height = getNumber(this, HEIGHT);
    const contentWidth = Math.abs(getNumber(content, WIDTH) * getNumber(content, SCALE_X));
    const contentHeight = Math.abs(getNumber(content, HEIGHT) * getNumber(content, SCALE_Y));
    across.range = this.$direction === 'vertical' ? 0 : Math.max(contentWidth - width, 0);
    down.range = this.$direction === 'horizontal' ? 0 : Math.max(contentHeight - height, 0);
    const x = (across.offset = clamp(across.offset, 0, across.range));
    const y = (down.offset = clamp(down.offset, 0, down.range));
    const resized = width !== placed.width || height !== placed.height;
    const scrolled = x !== placed.x || y !== placed.y;
    if (
      !resized &&
      !scrolled &&
      contentWidth === placed.contentWidth &&
      contentHeight === placed.contentHeight
    )
      return;

    Object.assign(placed, { width, height, contentWidth, contentHeight, x, y });
    this.$scrolled ||= scrolled;
    content.setPosition(0, 0);
    const box = content.getBoundingBox();
    content.setPosition(-x - box.x, height + y - box.y - box.height);
    for (const bar of this.$bars) bar.place(width, height);
  }

  /** @internal Says whether it moved. */
  private $scrollBy(x: number, y: number): boolean {
    this.$place();
    const moves = this.$across.canMove(x) || this.$down.canMove(y);
    this.scrollTo(this.$across.offset + x, this.$down.offset + y);
    return moves;
  }

  /** @internal A little of the last page stays in sight. Says whether the view scrolls at all. */
  private $page(pages: number): boolean {
    const isUpright = this.maxScrollY > 0;
    const change = pages * PAGE_SHARE * (isUpright ? this.$placed.height : this.$placed.width);
    this.$scrollBy(isUpright ? 0 : change, isUpright ? change : 0);
    return isUpright || this.$across.range > 0;
  }

  /** @internal */
  private $press(event: NodePointerEvent): void {
    const { x, y, pointerId, button, target } = event;
    if (button || this.$drag?.scrolls) return;
    // A finger never drags the bar: one that lands on it most likely means to drag the content.
    const bar =
      target === this && event.pointerType !== 'touch' && !isFlat(this)
        ? this.$bars.find((one) => one.isAt(this.convertToNodeSpace(event)))
        : undefined;
    const scrolls = !!bar || Math.hypot(this.$across.speed, this.$down.speed) > CATCHING_SPEED;
    this.$drag = { pointerId, from: { x, y }, bar, scrolls };
    this.$scrollBy(0, 0);
    if (scrolls) event.takePress();
  }

  /** @internal */
  private $move(event: NodePointerEvent): void {
    const { $drag: drag, $across: across, $down: down } = this;
    if (drag?.pointerId !== event.pointerId || isFlat(this)) return;
    const from = this.convertToNodeSpace(drag.from);
    const to = this.convertToNodeSpace(event);
    const [changeX, changeY] = [from.x - to.x, to.y - from.y];
    if (!drag.scrolls) {
      if (Math.hypot(event.x - drag.from.x, event.y - drag.from.y) <= DRAG_DISTANCE) return;
      const [axis, change] = Math.abs(changeX) > Math.abs(changeY) ? [across, changeX] : [down, changeY];
      // A nested view that can scroll no further leaves the drag to the outer one. An outermost view still takes it, so
      // that the swipe does not end in a click.
      if (this.$isNested() ? !axis.canMove(change) : !axis.range) return;
      drag.scrolls = true;
      event.takePress();
    }
    event.stopPropagation();
    drag.from = { x: event.x, y: event.y };
    if (drag.bar) drag.bar.drag(-changeX, -changeY);
    else {
      across.drag(changeX);
      down.drag(changeY);
    }
    this.$place();
  }

  /** @internal */
  private $lift({ type, pointerId, button }: NodePointerEvent): void {
    if (button || this.$drag?.pointerId !== pointerId) return;
    this.$drag = undefined;
    if (type === 'pointercancel') this.$scrollBy(0, 0);
  }

  /** @internal */
  private $wheel(event: NodeWheelEvent): void {
    const { deltaX, deltaY } = event;
    // Most wheels are only vertical, so that motion also scrolls a horizontal view.
    const sideways = this.$direction === 'horizontal' && !deltaX && !this.$isNested();
    const { a, b } = this.getNodeToWorldTransform();
    const { scaleX, pixelRatio } = this.stage!.$viewport;
    const unit = pixelRatio / scaleX / Math.hypot(a, b);
    if (this.$scrollBy((sideways ? deltaY : deltaX) * unit, deltaY * unit)) event.stopPropagation();
  }

  /** @internal */
  private $isNested(): boolean {
    return !!this.$entry.group?.behavior.reveal;
  }
}

function clipTo(box: Rect): Clip {
  return {
    contours: new Path().rect(box).$contours,
    inverted: false,
    boxy: true,
    edgesOf,
    contains: (x, y) => rectContainsPoint(box, { x, y }),
    bounds: () => box,
  };
}

/** How far to scroll for a stretch that starts at `start` to lie in a view, with room for the focus ring. */
function shortfall(start: number, length: number, view: number): number {
  return Math.min(start - RING_REACH, Math.max(start + length + RING_REACH - view, 0));
}
