// A stage of many cells, each with one node under one property, inside a group of its own.
import * as z from 'zelkova2d';
import { PAINTS } from '../../assembly/layout';
import { updateFlag } from '../../src/scene/fields';
import { appendChildren } from '../../src/scene/occupants';
import { contentOf } from '../../src/scene/content';
import { isStack, isTinted, KINDS, SIDE } from './kinds';
import { CELL, GROUND, type Pictures } from './reference';
import { GROUPS, PROPERTIES } from './rows';

/** Upright, with the middle of the box that its picture lies in at its parent's origin. */
export function nodeOf(kind, art) {
  const node = KINDS[kind](art);
  if (!node.width) node.setContentSize(SIDE, SIDE);
  node.ignoreAnchorPointForPosition(false);
  node.setAnchorPoint(SIDE / 2 / node.width, SIDE / 2 / node.height);
  return node;
}

/** Lets time pass unseen, for the nodes that need some before they show anything. */
export function warmUp(stage) {
  stage.root.visible = false;
  for (let step = 0; step < 3; step++) stage.step(0.1);
  stage.root.visible = true;
}

/** Its position is its top, so that a y-sort puts it behind everything. */
function newMat() {
  const mat = new z.LayerColor('#852', 13, 36);
  mat.ignoreAnchorPointForPosition(false);
  return mat.attr({ anchorX: 1, anchorY: 1, x: -1, y: 18 });
}

const newBar = () => new z.LayerColor('#102', 36, 4).attr({ x: -18, y: -4 });
const newChild = (x, y) => new z.LayerColor('#e9f', 8, 8).attr({ x, y, localZOrder: 100 });

function openStage(width, height, options) {
  const stage = new z.Stage({ width: width * CELL, height: height * CELL, pixelRatio: 1, ...options });
  const side = CELL * stage.pixelRatio;
  const read = () => options.canvas.getContext('2d').getImageData(0, 0, width * side, height * side).data;
  return { stage, side, read };
}

/** A column for each kind, and a row for each property. The properties are not yet set. */
export function sheetOf(groupName, art, stageOptions) {
  const [makeGroup, groupLook, ownOptions] = GROUPS[groupName];
  const [kinds, properties] = [Object.keys(KINDS), Object.keys(PROPERTIES)];
  const options = { background: GROUND, ...stageOptions, ...ownOptions };
  const { stage, side, read } = openStage(kinds.length, properties.length, options);

  const cells = properties.flatMap((property, row) =>
    kinds.map((kind, column) => {
      const [change, look] = PROPERTIES[property];
      const centre = { x: (column + 0.5) * CELL, y: stage.height - (row + 0.5) * CELL };
      const holder = stage.root.addChild(new z.Node().attr(centre));
      const group = holder.addChild(makeGroup(holder));
      const [node, mat] = [nodeOf(kind, art), newMat()];
      for (const each of groupLook.sortsByY ? [node, mat] : [mat, node]) group.addChild(each);
      if (look.child) node.addChild(newChild(8, 2));
      const bar = holder.addChild(newBar());
      const setProperty = () => (typeof change === 'function' ? change(node) : node.attr(change));
      return { kind, property, look, row, column, node, mat, bar, setProperty };
    }),
  );

  warmUp(stage);

  /** Draws a frame, and returns what gives the bytes of a cell. */
  function draw() {
    stage.render();
    const all = read();
    return ({ row, column }) => {
      const bytes = new Uint8ClampedArray(side * side * 4);
      for (let y = 0; y < side; y++) {
        const start = ((row * side + y) * kinds.length + column) * side * 4;
        bytes.set(all.subarray(start, start + side * 4), y * side * 4);
      }
      return bytes;
    };
  }

  return { stage, cells, groupLook, side, draw };
}

/** For each kind, the pictures of it and its neighbours, each alone and with nothing set, as canvas 2D draws them. */
export function plainPictures(createCanvas, art, pixelRatio): Record<string, Pictures> {
  const canvas = createCanvas(1, 1);
  const { stage, side } = openStage(1, 1, { canvas, pixelRatio, compositor: 'never' });
  stage.root.setPosition(CELL / 2, CELL / 2);

  function pictureOf(node) {
    stage.root.addChild(node);
    warmUp(stage);
    stage.render();
    node.removeFromParent();
    const pen = createCanvas(side, side).getContext('2d', { willReadFrequently: true });
    pen.putImageData(canvas.getContext('2d').getImageData(0, 0, side, side), 0, 0);
    return pen.canvas;
  }

  function stackOf(node) {
    pictureOf(node);
    const shown = (each) =>
      each.visible ? [each, ...appendChildren([], each.$at).flatMap((part) => shown(part))] : [];
    const painters = shown(node)
      .filter(contentOf)
      .toSorted((a, b) => a.localZOrder - b.localZOrder);
    return painters.map((painter) => {
      for (const each of painters) updateFlag(each, PAINTS, each === painter);
      return pictureOf(node);
    });
  }

  const [child, mat, bar] = [newChild(8 - SIDE / 2, 2 - SIDE / 2), newMat(), newBar()].map(pictureOf);
  const entries = Object.keys(KINDS).map((kind) => {
    const node = nodeOf(kind, art);
    return [
      kind,
      { node: isStack(kind) ? stackOf(node) : [pictureOf(node)], isTinted: isTinted(kind), child, mat, bar },
    ];
  });
  stage.dispose();
  return Object.fromEntries(entries);
}
