// Properties whose names a game's own subclass of Node may use too. TypeScript refuses a field that overrides an
// accessor, so they are declared here, and the accessors behind them are internal. Such a field hides the accessor, so
// the library never reads or writes these through a node.
import type { Color } from '../geometry.js';

/** The properties of {@link Node} that a subclass is free to declare again. */
export interface NodeProperties {
  /** The width of the content box, before any scale. A sprite stretches its picture to fit. */
  width: number;
  /** The height of the content box, before any scale. */
  height: number;
  /** Sets both {@link Node.scaleX} and {@link Node.scaleY}, and reads the first. */
  scale: number;
  /** The x of {@link Node.getAnchorPoint}: 0 at the left of the content box, and 1 at the right. */
  anchorX: number;
  /** The y of {@link Node.getAnchorPoint}: 0 at the bottom of the content box, and 1 at the top. */
  anchorY: number;
  /**
   * The colour that the node's picture is multiplied by. It reads back as it was written, until something else changes
   * the colour. {@link Node.getColor} always gives channels.
   */
  color: Color | string;
  /**
   * How far what the node paints is mixed towards the colour of {@link Node.setFlash}, from 0 to 1. It applies after the
   * tint and keeps alpha. Children flash with it only if it is {@link isolated}.
   */
  flashAmount: number;
  /**
   * When true, the subtree is drawn as one picture, which then takes this node's opacity, blend mode and flash.
   * It is then a {@link Node.sortingGroup} too.
   */
  isolated: boolean;
  /**
   * When true, the node is {@link isolated} and its picture is kept until anything in it changes.
   * Moving, fading or flashing the node itself keeps the picture.
   */
  cached: boolean;
  /**
   * Under a parent that has {@link Node.ySort}, or one that joins such a parent, this node's children are sorted among
   * that parent's own: by the sum of local z on the way down, then by their y in its space. A sorting group cannot join.
   */
  joinsYSort: boolean;
  /**
   * Multiplies the time of this node and all below it, present and future. 1 at first. At 0 none of their actions,
   * updates, timers or listeners is called, as a pause menu needs. Unlike {@link Node.pause}, it lasts through scene changes.
   */
  timeScale: number;
}
