// What a cell should show, painted with bare canvas calls from plain pictures. Nothing here uses the library.

import { applyFilters, premultiplied } from '../effects/reference';

/** A cell's side, in stage units. Its origin is its centre, and y points up. */
export const CELL = 48;
export const GROUND = '#47a';

/** What a property does to a node, or a group to what it holds. */
export interface Look {
  /** Transforms or clips the pen. */
  move?(pen): void;
  /** Whether edges then fall between pixels, where paths may differ a little. */
  resamples?: boolean;
  opacity?: number;
  tint?: number[];
  /** Three channels and an amount. */
  flash?: number[];
  /** A `globalCompositeOperation`. */
  blend?: string;
  /** As effects/reference.ts takes them, for a look that `isOnePicture`. */
  filters?: unknown[];
  /** Opacity, flash and blend then apply to the whole, and not to each picture. */
  isOnePicture?: boolean;
  /** For a property: behind the mat, or in front of the bar unless the group `sorts`. */
  order?: 'back' | 'front';
  /** For a property: the node is given a child, which does or does not take its opacity and tint. */
  child?: 'inherits' | 'plain';
  /** For a group: global z cannot lift a node out of it. */
  sorts?: boolean;
  /** For a group: the mat is added last, and is behind only because it is higher. */
  sortsByY?: boolean;
}

/** Each is a whole cell. The mat lies behind the node, in its group, and the bar in front of the group. */
export interface Pictures {
  node: object[];
  isTinted: boolean;
  child: object;
  mat: object;
  bar: object;
}

const WHITE = [255, 255, 255];

/** A look, with the opacity and tint that cascade to it from another. */
const under = (outer: Look, look: Look): Look =>
  outer.isOnePicture
    ? { ...look, tint: times(outer.tint, look.tint) }
    : {
        ...look,
        tint: times(outer.tint, look.tint),
        opacity: ((outer.opacity ?? 255) * (look.opacity ?? 255)) / 255,
      };

const times = (one, other) =>
  one && other ? one.map((channel, i) => (channel * other[i]) / 255) : (one ?? other);

export function referenceOn(createCanvas, ratio) {
  const side = CELL * ratio;
  const newPen = () => createCanvas(side, side).getContext('2d', { willReadFrequently: true });
  const [cellPen, groupPen, nodePen] = [newPen(), newPen(), newPen()];
  const recolored = new Map();

  function recolor(pen, { tint = WHITE, flash = [0, 0, 0, 0] }: Look, into) {
    const image = pen.getImageData(0, 0, side, side);
    const { data } = image;
    for (let i = 0; i < data.length; i += 4)
      for (let c = 0; c < 3 && data[i + 3]; c++)
        data[i + c] = ((data[i + c] * tint[c]) / 255) * (1 - flash[3]) + flash[c] * flash[3];
    into.putImageData(image, 0, 0);
    return into.canvas;
  }

  function filter(pen, filters) {
    const image = pen.getImageData(0, 0, side, side);
    const { data } = applyFilters(premultiplied(image), filters, { scaleX: ratio, scaleY: ratio });
    for (let i = 0; i < data.length; i++) image.data[i] = (data[i] * 255) / (i % 4 === 3 ? 1 : data[i | 3]);
    pen.putImageData(image, 0, 0);
  }

  function put(pen, picture, { tint, flash, opacity = 255, blend = 'source-over' }: Look = {}) {
    if (tint || flash) {
      if (!recolored.has(picture)) recolored.set(picture, {});
      picture = recolored.get(picture)[`${tint} ${flash}`] ??= recolor(
        picture.getContext('2d'),
        { tint, flash },
        newPen(),
      );
    }
    pen.save();
    pen.globalAlpha = opacity / 255;
    pen.globalCompositeOperation = blend;
    pen.scale(1, -1);
    pen.drawImage(picture, -CELL / 2, -CELL / 2, CELL, CELL);
    pen.restore();
  }

  function begin(pen) {
    pen.resetTransform();
    pen.clearRect(0, 0, side, side);
    pen.setTransform(ratio, 0, 0, -ratio, side / 2, side / 2);
  }

  /** Has `paint` draw through a look, by way of the spare pen if that makes one picture. */
  function through(pen, look: Look, spare, paint) {
    pen.save();
    look.move?.(pen);
    if (look.isOnePicture) {
      begin(spare);
      paint(spare);
      if (look.filters) filter(spare, look.filters);
      if (look.flash) recolor(spare, { flash: look.flash }, spare);
      put(pen, spare.canvas, { ...look, tint: undefined, flash: undefined });
    } else paint(pen);
    pen.restore();
  }

  /** The bytes of the cell, as `getImageData` gives them. */
  return (pictures: Pictures, property: Look, group: Look) => {
    const look = under(group, property);
    const paintNode = (target) =>
      through(target, look, nodePen, (pen) => {
        const tint = pictures.isTinted ? look.tint : undefined;
        for (const picture of pictures.node)
          put(pen, picture, look.isOnePicture ? { tint } : { ...look, tint });
        if (look.child) put(pen, pictures.child, look.child === 'inherits' ? under(look, {}) : {});
      });
    const escapes = look.order === 'front' && !group.sorts;

    begin(cellPen);
    cellPen.fillStyle = GROUND;
    cellPen.fillRect(-CELL / 2, -CELL / 2, CELL, CELL);
    through(cellPen, group, groupPen, (pen) => {
      if (look.order === 'back') paintNode(pen);
      put(pen, pictures.mat, under(group, {}));
      if (look.order !== 'back' && !escapes) paintNode(pen);
    });
    put(cellPen, pictures.bar);
    if (escapes) through(cellPen, group, groupPen, paintNode);
    return cellPen.getImageData(0, 0, side, side).data;
  };
}
