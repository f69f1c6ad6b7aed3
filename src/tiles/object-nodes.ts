// The nodes that show tile objects, text objects and image layers.
import type { ObjectData, TextData } from '../assets/maps/map-data.js';
import type { Tile } from '../assets/maps/tile-table.js';
import type { Texture } from '../assets/texture.js';
import { newMatrix } from '../draw/boxes.js';
import type { Quads, QuadWriter } from '../draw/content.js';
import type { PixelSource } from '../draw/picture.js';
import { currentStamp } from '../draw/stamp.js';
import { transformRect, type AffineTransform, type Point, type Rect, type Size } from '../geometry.js';
import { ClippingNode } from '../nodes/clipping-node.js';
import { DrawNode } from '../nodes/draw-node.js';
import { Sprite } from '../nodes/sprite.js';
import { TilingSprite } from '../nodes/tiling-sprite.js';
import { QUADS } from '../paint/kinds.js';
import { setContent, setInk } from '../scene/content.js';
import { Node } from '../scene/node.js';
import { addPart } from '../scene/parts.js';
import { Label } from '../text/label.js';
import type { LabelStyle } from '../text/text-style.js';
import type { Grid } from './grid.js';
import type { MapParts } from './layer-painter.js';
import { Extent } from './extent.js';
import { collisionShapesOf, cornersOf, wholeShapeOf, type MapShape } from './shapes.js';
import { framesOf, type Playing } from './tile-clock.js';
import { placeTile, UNIT_SQUARE } from './tile-matrix.js';

/** How far past the map a repeating image goes. Much further, and its position would lose precision. */
const REPEAT_MARGIN = 65_536;
/** In font sizes. */
const LINE_HEIGHT = 1.2;

const matrix = /* @__PURE__ */ newMatrix();

/** One tile, stretched over a node's content box. */
export class TileObject implements Quads {
  readonly kind = QUADS;
  readonly seamless = false;
  readonly boxy: boolean;
  readonly textures: PixelSource[];
  readonly node = new Node();
  /** Its collision shapes, in the node's space. */
  shapes: MapShape[];
  private readonly drawnShapes: MapShape[];
  private readonly playing: Playing;
  private readonly tile: Tile;
  private readonly parts: MapParts;
  private readonly flips: number;
  private readonly box: Rect;

  constructor(parts: MapParts, tile: Tile, { width, height, flips }: ObjectData) {
    const { node } = this;
    this.parts = parts;
    this.tile = tile;
    this.flips = flips;
    this.box = { x: 0, y: 0, width, height };
    this.textures = [...new Set(framesOf(tile).map((frame) => frame.texture))];
    const still = this.place(tile.frame);
    this.boxy = still.a === 0 || still.b === 0;
    this.playing = tile.$animation
      ? parts.clock.play(tile)
      : { frame: tile.frame, changedAt: currentStamp() };
    this.shapes = this.drawnShapes = collisionShapesOf(tile, still);
    const ink = new Extent();
    for (const frame of framesOf(tile)) ink.add(transformRect(this.place(frame), UNIT_SQUARE));

    const isIsometric = parts.grid.data.orientation === 'isometric';
    node.setContentSize(width, height);
    node.setAnchorPoint(tile.$set.objectAnchor ?? { x: isIsometric ? 0.5 : 0, y: 0 });
    setContent(node, this);
    setInk(node, ink.toRect());
  }

  /** From a frame's unit square to the node's space. It is valid until the next call. */
  private place(frame: Size): AffineTransform {
    return placeTile(matrix, this.tile, frame, this.flips, this.box, this.parts.grid.isHexagonal);
  }

  write(out: QuadWriter): void {
    const { frame } = this.playing;
    out.addMapped(frame.$picture, this.place(frame));
  }

  get changedAt(): number {
    return this.playing.changedAt;
  }

  setSolid(solid: boolean): void {
    const { drawnShapes, tile, box } = this;
    this.shapes = !solid ? [] : drawnShapes.length ? drawnShapes : [wholeShapeOf(tile, cornersOf(box))];
  }
}

/** It hangs from its top left, and is cut off at its box, as in Tiled. */
export function textNode(data: TextData, { width, height }: Size): Node {
  const { fontSize, color, align } = data;
  const style: LabelStyle = {
    fontFamily: data.fontFamily.replaceAll(',', '').trim() ? `${data.fontFamily}, sans-serif` : 'sans-serif',
    fontWeight: data.bold ? 'bold' : 'normal',
    fontStyle: data.italic ? 'italic' : 'normal',
    lineHeight: fontSize * LINE_HEIGHT,
    fontSize,
    color,
    align,
  };
  const box = new ClippingNode({ x: 0, y: 0, width: Math.max(width, 0), height: Math.max(height, 0) });
  box.setContentSize(width, height);
  box.setAnchorPoint(0, 1);
  box.setCascadeOpacityEnabled(true);

  const label = addPart(
    box,
    new Label(data.text, data.wraps && width > 0 ? { ...style, maxWidth: width } : style),
  );
  const anchor = {
    x: { left: 0, center: 0.5, right: 1 }[align],
    y: { bottom: 0, center: 0.5, top: 1 }[data.verticalAlign],
  };
  label.setAnchorPoint(anchor);
  label.setPosition(width * anchor.x, height * anchor.y);
  if (data.underline || data.strikeout) addPart(box, rulesFor(label, data, style));
  return box;
}

function rulesFor(
  label: Label,
  { fontSize, color, underline, strikeout }: TextData,
  style: LabelStyle,
): Node {
  const rules = new DrawNode();
  const { y, height } = label.getBoundingBox();
  // In font sizes, down from the top of a line.
  const depths = [...(underline ? [1.1] : []), ...(strikeout ? [0.7] : [])];
  for (const [index, line] of label.getLines().entries()) {
    const { width } = new Label(line, style).getContentSize();
    const x = label.x - width * label.getAnchorPoint().x;
    for (const depth of depths) {
      const bottom = y + height - (index * LINE_HEIGHT + depth) * fontSize;
      rules.drawRect({ x, y: bottom, width, height: Math.max(1, fontSize / 14) }, { fill: color });
    }
  }
  return rules;
}

/** Its first copy hangs from Tiled's origin. */
export function imageNode(texture: Texture, repeats: Record<keyof Point, boolean>, grid: Grid): Node {
  const { origin, size } = grid;
  const { width, height } = texture;
  const extra = (axis: keyof Point, length: number, span: number): number =>
    repeats[axis] ? Math.ceil((span + Math.abs(origin[axis]) + REPEAT_MARGIN) / length) * length : 0;
  const [extraX, extraY] = [extra('x', width, size.width), extra('y', height, size.height)];
  const node =
    extraX || extraY
      ? new TilingSprite(texture, width + extraX * 2, height + extraY * 2)
      : new Sprite(texture);
  node.setPosition(origin.x + width / 2, origin.y - height / 2);
  node.pickable = false;
  return node;
}
