import { invert, type Size } from '../geometry.js';
import { makeAlwaysGroup } from '../scene/content.js';
import type { Node } from '../scene/node.js';
import { Panel } from './panel.js';
import { addCentred, DISABLED_OPACITY } from './skin.js';

/** What every widget but a {@link Layout} takes. */
export interface WidgetOptions {
  /** What a screen reader calls it. By default its caption or placeholder, if it has one. */
  accessibleName?: string;
}

/** What every widget that can be turned off takes. */
export interface ControlOptions extends WidgetOptions {
  /** True by default. */
  enabled?: boolean;
}

/**
 * What {@link Button}, {@link Toggle}, {@link Slider} and {@link TextField} share. The anchor starts at the centre.
 * `pointerdown`, `pointerup` and `click` do not bubble, so the game behind does not act on them.
 */
export abstract class Control extends Panel {
  /** @internal */
  $refusesClicks: boolean;
  /** @internal Holds the faces, so that feedback leaves the widget's own scale and opacity to the game. */
  protected readonly $look: Panel;

  /** @internal */
  constructor(size: Size, { enabled = true }: ControlOptions) {
    super(size);
    shapeWidget(this);
    keepPresses(this);
    this.$refusesClicks = !enabled;
    this.$look = addCentred(this, new Panel());
    this.$look.opacity = enabled ? 255 : DISABLED_OPACITY;
    this.$arrange((size) => this.$look.setContentSize(size));
  }

  /** A disabled widget looks so, takes no input, and still keeps the pointer from what is behind it. */
  get enabled(): boolean {
    return !this.$refusesClicks;
  }

  set enabled(value: boolean) {
    this.$refusesClicks = !value;
    this.$showEnabled();
  }

  /** @internal */
  protected $showEnabled(): void {
    this.$look.opacity = this.$refusesClicks ? DISABLED_OPACITY : 255;
  }
}

export function shapeWidget(widget: Node): void {
  makeAlwaysGroup(widget);
  widget.setAnchorPoint(0.5, 0.5);
  widget.setCascadeOpacityEnabled(true);
  widget.setCascadeColorEnabled(true);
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
