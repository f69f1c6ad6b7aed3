import { invert, type Size } from '../geometry.js';
import { Node } from '../scene/node.js';
import { makeAlwaysGroup } from '../scene/content.js';
import { addCentred, DISABLED_OPACITY, sized } from './skin.js';

/** What every widget but a {@link Layout} takes. */
export interface WidgetOptions {
  /** What a screen reader calls it. By default its caption or placeholder, if it has one. */
  accessibleName?: string;
}

/**
 * What {@link Toggle}, {@link Slider} and {@link TextField} share. The anchor starts at the centre.
 * `pointerdown`, `pointerup` and `click` do not bubble, so the game behind does not act on them.
 */
export abstract class Control extends Node {
  /** @internal */
  $refusesClicks = false;
  /** @internal Holds the faces, so that feedback leaves the widget's own opacity to the game. */
  protected readonly $look: Node;

  /** @internal */
  constructor(size: Size) {
    super();
    shapeWidget(this, size);
    keepPresses(this);
    this.$look = addCentred(this, sized(size));
  }

  /** A disabled widget is half transparent, takes no input, and still keeps the pointer from what is behind it. */
  get enabled(): boolean {
    return !this.$refusesClicks;
  }

  set enabled(value: boolean) {
    this.$look.opacity = value ? 255 : DISABLED_OPACITY;
    this.$refusesClicks = !value;
  }
}

export function shapeWidget(widget: Node, { width, height }: Size): void {
  makeAlwaysGroup(widget);
  widget.setAnchorPoint(0.5, 0.5);
  widget.setContentSize(width, height);
}

export function keepPresses(widget: Node): void {
  for (const type of ['pointerdown', 'pointerup', 'click'] as const) widget.on(type, stop);
}

function stop(event: { stopPropagation(): void }): void {
  event.stopPropagation();
}

/** Whether it is scaled to nothing, as a panel that closes under a finger can be. No point is then in its space. */
export function isFlat(widget: Node): boolean {
  return !invert(widget.getNodeToWorldTransform());
}
