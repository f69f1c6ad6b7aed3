// Every kind of node. To add one, add a row: it is then tried under every property and inside every group.
// A row's picture should be lopsided, have no detail finer than three units, and lie between (0, 0) and (24, 24).
import * as z from 'zelkova2d';
import { box, point } from '../nodes/easel';
import { asUrl } from '../tiles/maps';

export const SIDE = 24;

const FONT = `info face="Blocks" size=24
common lineHeight=24 base=24 scaleW=24 scaleH=24 pages=1
page id=0 file="blocks.png"
char id=65 x=0 y=0 width=12 height=24 xoffset=0 yoffset=0 xadvance=14 page=0
char id=66 x=12 y=0 width=9 height=12 xoffset=0 yoffset=4 xadvance=10 page=0`;

export async function loadArt(createCanvas) {
  const pen = createCanvas(SIDE, SIDE).getContext('2d');
  ['#f84', '#fff', '#4cf', '#ce28'].forEach((color, i) => {
    pen.fillStyle = color;
    pen.fillRect((i % 2) * 12, (i >> 1) * 12, 12, 12);
  });
  const texture = z.Texture.from(pen.canvas);
  const frame = (...area) => new z.SpriteFrame(texture, box(...area));
  const tiles = [frame(0, 0, 8, 8), frame(14, 0, 8, 8), frame(0, 14, 8, 8), frame(14, 14, 8, 8)];
  return { texture, frame, tiles, font: await z.loadBitmapFont(asUrl(FONT), { image: texture }) };
}

function tileLayer({ tiles }) {
  const cells = [
    [1, 2, 2],
    [1, 3, 0],
    [3, 3, 4],
  ];
  return new z.TileLayer({ tiles, cells });
}

function particles({ frame }) {
  const system = new z.ParticleSystem(frame(6, 6, 10, 10), {
    rate: 0,
    speed: 0,
    size: 10,
    opacity: 255,
    lifetime: 9,
  });
  for (const place of [point(6, 6), point(6, 18), point(18, 17)]) {
    system.setEmissionPoint(place);
    system.start();
    system.burst(1);
  }
  return system;
}

/** It follows a child of its own, so that its track moves with it. */
function trail({ texture }) {
  const runner = new z.Node().attr({ x: 1, y: 4 });
  runner.runAction(z.moveTo(0.3, point(23, 17)));
  return new z.Trail(texture, runner, { duration: 9, thickness: 12 }).addChild(runner).parent;
}

function canvasNode(live) {
  const draw = (pen) => {
    pen.fillStyle = '#fd5';
    pen.fillRect(2, 1, 9, 22);
    pen.fillStyle = '#5fda';
    pen.fillRect(11, 4, 12, 8);
  };
  // Without bounds, each would take a layer the size of the whole sheet.
  return new z.CanvasNode({ width: SIDE, height: SIDE, draw, bounded: true, live });
}

const size = { width: SIDE, height: 18 };

export const KINDS = {
  Sprite: ({ texture }) => new z.Sprite(texture),
  'a Sprite of a frame': ({ frame }) => new z.Sprite(frame(3, 0, 18, 20)).attr({ flippedY: true }),
  AnimatedSprite({ frame }) {
    const sprite = new z.AnimatedSprite({ rest: [frame(0, 0, 4, 4)], walk: [frame(0, 4, 20, 20)] });
    sprite.play('walk');
    return sprite;
  },
  NineSliceSprite: ({ frame }) =>
    new z.NineSliceSprite(frame(2, 2, 16, 16), { left: 4, right: 8, top: 4, bottom: 8 }, size),
  TilingSprite: ({ frame }) => new z.TilingSprite(frame(6, 6, 12, 12), 22, 20),
  Label: () =>
    new z.Label('F', {
      fontSize: 22,
      fontWeight: 'bold',
      color: '#fe9',
      outline: { color: '#fe9', width: 1 },
    }),
  BitmapLabel: ({ font }) => new z.BitmapLabel('AB', font),
  DrawNode: () =>
    new z.DrawNode()
      .drawRect(box(2, 2, 8, 16), { fill: '#fd5' })
      .drawCircle(point(17, 15), 6, { fill: '#5fda' }),
  LayerColor: () => new z.LayerColor('#fff', 18, 20),
  CanvasNode: () => canvasNode(true),
  'a still CanvasNode': () => canvasNode(false),
  ParticleSystem: particles,
  Mesh: ({ texture }) =>
    new z.Mesh(texture, {
      positions: Float32Array.of(0, 2, 22, 0, 24, 20, 3, 24),
      uvs: Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0),
      indices: Uint8Array.of(0, 1, 2, 0, 2, 3),
    }),
  // No edge runs through a pixel's centre, where rounding would decide.
  Rope: ({ texture }) =>
    new z.Rope(texture, [point(3.1, 6), point(11, 13.2), point(22, 16.1)], { thickness: 12 }),
  Trail: trail,
  View: ({ texture }) => new z.View(new z.Node().addChild(new z.Sprite(texture)).parent, size),
  TileLayer: tileLayer,
  'a y-sorted TileLayer': (art) => tileLayer(art).attr({ ySort: true }),
  'a TileLayer that joins a y-sort': (art) => tileLayer(art).attr({ joinsYSort: true }),
  Button: () => new z.Button({ ...size, text: 'F', textStyle: { fontSize: 18 }, color: '#fd5' }),
  'a ProgressBar with a plain fill': ({ frame }) =>
    new z.ProgressBar({ width: SIDE, height: 12, value: 0.8, color: '#fd5', track: frame(0, 14, 8, 8) }),
  'a ProgressBar with a plain track': ({ texture }) =>
    new z.ProgressBar({ ...size, value: 0.75, fill: texture }),
  Toggle: () => new z.Toggle({ ...size, checked: true, color: '#fd5' }),
  ScrollView: ({ texture }) => new z.ScrollView({ ...size, width: 20, background: texture }),
};

/** These are several pictures, one over another, and each is faded and blended by itself. */
export const isStack = (kind) => /Button|ProgressBar|Toggle/.test(kind);

/** What a CanvasNode does with its colour is up to its own `draw`. */
export const isTinted = (kind) => !kind.includes('CanvasNode');

/** The colour and opacity of these reach their own parts by the cascade, and so only while that is on. */
export const needsCascade = (kind) => isStack(kind) || /y-sort|ScrollView/.test(kind);
