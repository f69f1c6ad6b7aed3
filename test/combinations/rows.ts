// Every property of Node, and every kind of group. Each row says what to do to the scene, and then what should be seen,
// as a `Look`, which reference.ts paints with bare canvas calls.
import * as z from 'zelkova2d';
import { makeFilters } from '../effects/support';
import { box, point } from '../nodes/easel';
import { CELL, type Look } from './reference';

const radians = (degrees) => (degrees * Math.PI) / 180;
const slope = (degrees) => Math.tan(radians(degrees));

const TINT = [255, 110, 60];
const color = { r: 255, g: 110, b: 60 };
const flash = (node) => node.setFlash('#20f', 0.6);
const FLASH = { flash: [0x22, 0, 255, 0.6] };

const FILTERS = [
  ['invert', 0.8],
  ['dropShadow', { x: 3, y: -2, blur: 0, color: { r: 0, g: 255, b: 0 } }],
];

function cascade(node, isOn = true) {
  node.setCascadeOpacityEnabled(isOn);
  node.setCascadeColorEnabled(isOn);
  return node;
}

const blending = (blendMode, blend): Property => [{ blendMode }, { blend }];

/** The values to assign to the node, or a function that changes it. The node's anchor is at the origin. */
type Property = [change: object | ((node) => unknown), look: Look];

export const PROPERTIES: Record<string, Property> = {
  nothing: [{}, {}],
  position: [{ x: 5, y: -4 }, { move: (pen) => pen.translate(5, -4) }],
  'a position between pixels': [
    { x: -4.3, y: 3.4 },
    { move: (pen) => pen.translate(-4.3, 3.4), resamples: true },
  ],
  anchor: [(node) => (node.anchorX += 5 / node.width), { move: (pen) => pen.translate(-5, 0) }],
  scale: [
    { scaleX: 1.4, scaleY: 0.75 },
    { move: (pen) => pen.scale(1.4, 0.75), resamples: true },
  ],
  'a mirror': [{ scaleX: -1 }, { move: (pen) => pen.scale(-1, 1) }],
  'a quarter turn': [{ rotation: 90 }, { move: (pen) => pen.rotate(radians(-90)), resamples: true }],
  'a turn': [{ rotation: 35 }, { move: (pen) => pen.rotate(radians(-35)), resamples: true }],
  skew: [
    (node) => node.setSkewX(30),
    { move: (pen) => pen.transform(1, 0, slope(30), 1, 0, 0), resamples: true },
  ],
  'an additional transform': [
    (node) => node.setAdditionalTransform({ a: 1, b: 0, c: 0, d: 1, tx: -4, ty: 5 }),
    { move: (pen) => pen.translate(-4, 5) },
  ],
  hidden: [{ visible: false }, { opacity: 0 }],
  opacity: [{ opacity: 110 }, { opacity: 110 }],
  tint: [{ color }, { tint: TINT }],
  flash: [flash, FLASH],
  add: blending('add', 'lighter'),
  multiply: blending('multiply', 'multiply'),
  screen: blending('screen', 'screen'),
  erase: blending('erase', 'destination-out'),
  'local z': [{ localZOrder: -1 }, { order: 'back' }],
  'a low global z': [{ globalZOrder: -1 }, { order: 'back' }],
  'a high global z': [{ globalZOrder: 1 }, { order: 'front' }],
  cascades: [
    (node) => cascade(node).attr({ opacity: 150, color }),
    { opacity: 150, tint: TINT, child: 'inherits' },
  ],
  'no cascades': [
    (node) => cascade(node, false).attr({ opacity: 150, color }),
    { opacity: 150, tint: TINT, child: 'plain' },
  ],
  isolated: [
    (node) => cascade(node).attr({ isolated: true, opacity: 150, blendMode: 'screen' }),
    { isOnePicture: true, opacity: 150, blend: 'screen', child: 'inherits' },
  ],
  cached: [
    (node) => flash(cascade(node).attr({ cached: true, color })),
    { isOnePicture: true, tint: TINT, ...FLASH, child: 'inherits' },
  ],
  filters: [
    (node) => flash(cascade(node).attr({ filters: makeFilters(FILTERS), color, opacity: 200 })),
    { isOnePicture: true, filters: FILTERS, tint: TINT, ...FLASH, opacity: 200 },
  ],
  'many at once': [
    (node) => flash(node.attr({ rotation: -20, scaleY: -1, opacity: 200, color, blendMode: 'add' })),
    {
      move: (pen) => (pen.rotate(radians(20)), pen.scale(1, -1)),
      resamples: true,
      opacity: 200,
      tint: TINT,
      ...FLASH,
      blend: 'lighter',
    },
  ],
};

/** Makes the parent of the node and of the mat behind it, which is then added to the cell's holder. */
type Group = [make: (holder: z.Node) => z.Node, look: Look, stageOptions?: z.StageOptions];

const WINDOW = [-9, -8, 16, 22];
const DISC = [-3, 1, 11];
const disc = () => new z.Path().circle(point(DISC[0], DISC[1]), DISC[2]);

/** `outside` adds a contour around everything, which leaves the shape as a hole. */
const clipping = (trace, { outside = false, resamples = false } = {}): Look => ({
  sorts: true,
  resamples,
  move(pen) {
    pen.beginPath();
    trace(pen);
    if (outside) pen.rect(-99, -99, 198, 198);
    pen.clip('evenodd');
  },
});

function filmed() {
  const viewport = box(-CELL / 2, -CELL / 2, CELL, CELL);
  const world = new z.Node();
  world.addChild(new z.Camera({ viewport, zoom: 0.9 })).attr({ x: 0, y: 0, rotation: 25 });
  return world;
}

function viewed(holder) {
  const world = new z.Node().attr({ visible: false });
  holder
    .addChild(new z.View(world, { width: CELL, height: CELL }))
    .attr({ x: -CELL / 2, y: -CELL / 2, opacity: 190 });
  return world;
}

export const GROUPS: Record<string, Group> = {
  'a plain parent': [() => new z.Node(), {}],
  'a parent that cascades': [
    () => cascade(new z.Node()).attr({ opacity: 220, color: { r: 210, g: 255, b: 190 } }),
    { opacity: 220, tint: [210, 255, 190] },
  ],
  'a y-sorted parent': [() => new z.Node().attr({ ySort: true }), { sortsByY: true }],
  'a sorting group': [() => new z.Node().attr({ sortingGroup: true }), { sorts: true }],
  'an isolated node': [
    () => new z.Node().attr({ isolated: true, opacity: 190 }),
    { sorts: true, isOnePicture: true, opacity: 190 },
  ],
  'a cached node': [
    () => new z.Node().attr({ cached: true, opacity: 190 }),
    { sorts: true, isOnePicture: true, opacity: 190 },
  ],
  'a node with filters': [
    () => new z.Node().attr({ filters: makeFilters(FILTERS.slice(0, 1)), opacity: 190 }),
    { sorts: true, isOnePicture: true, filters: FILTERS.slice(0, 1), opacity: 190 },
  ],
  'a box clip': [() => new z.ClippingNode(box(...WINDOW)), clipping((pen) => pen.rect(...WINDOW))],
  'a path clip': [
    () => new z.ClippingNode(disc()),
    clipping((pen) => pen.arc(...DISC, 0, 7), { resamples: true }),
  ],
  'an inverted clip': [
    () => new z.ClippingNode(box(-2, -3, 9, 8), { inverted: true }),
    clipping((pen) => pen.rect(-2, -3, 9, 8), { outside: true }),
  ],
  'a clip whose stencil is a node': [
    () => new z.ClippingNode(new z.DrawNode().drawRect(box(...WINDOW), { fill: '#fff' })),
    { ...clipping((pen) => pen.rect(...WINDOW)), isOnePicture: true },
  ],
  'the source of a view': [viewed, { sorts: true, isOnePicture: true, opacity: 190 }],
  'a batch': [() => new z.SpriteBatchNode(), { sorts: true }],
  'a turned camera': [
    filmed,
    { move: (pen) => (pen.rotate(radians(25)), pen.scale(0.9, 0.9)), resamples: true },
  ],
  'a stage of pixel ratio 2': [() => new z.Node(), { resamples: true }, { pixelRatio: 2 }],
};
