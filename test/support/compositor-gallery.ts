// One small node of every kind, blend mode and group. Each is about 32 units wide, around its origin.
import * as z from 'zelkova2d';

const BLEND_MODES = ['add', 'multiply', 'screen', 'erase'];
const SQUARE = { x: -11.3, y: -9.6, width: 21, height: 20 };

export function galleryOn(createCanvas) {
  function paint(width, height, painter) {
    const canvas = createCanvas(width, height);
    painter(canvas.getContext('2d'));
    return z.Texture.from(canvas);
  }
  const ball = paint(32, 32, (pen) => {
    pen.fillStyle = '#4fae6d';
    pen.arc(16, 16, 15, 0, 7);
    pen.fill();
    pen.fillStyle = '#fff6d6';
    pen.fillRect(8, 7, 8, 6);
  });
  const quilt = (side) =>
    paint(side, side, (pen) => {
      for (const [i, color] of ['#e33', '#fd3', '#36f', '#c3fa'].entries()) {
        pen.fillStyle = color;
        pen.fillRect(((i % 2) * side) / 2, ((i >> 1) * side) / 2, side / 2, side / 2);
      }
    });
  const [tile, large] = [quilt(12), quilt(120)];
  const trimmed = new z.SpriteFrame(
    tile,
    { x: 2, y: 2, width: 8, height: 8 },
    { sourceSize: { width: 13, height: 11 }, trimOffset: { x: 3, y: 1 } },
  );

  const sprite = (properties = {}, picture = ball) => new z.Sprite(picture).attr(properties);
  const holding = (parent, ...children) => (children.forEach((child) => parent.addChild(child)), parent);
  const pair = (blendMode = 'normal') => [
    sprite({ x: -3, scale: 0.8 }),
    sprite({ x: 5, y: 3, scale: 1.5, blendMode }, tile),
  ];
  const group = (properties, blendMode?) => holding(new z.Node().attr(properties), ...pair(blendMode));
  const clip = (stencil, options?, blendMode?) =>
    holding(new z.ClippingNode(stencil, options), ...pair(blendMode));
  const circle = (radius) => new z.Path().circle({ x: 0, y: 0 }, radius);
  const tiling = (properties = {}, picture = tile, scale = 1) => {
    const node = new z.TilingSprite(picture, 31, 27).attr(properties);
    node.setTileOffset(3.25, -100.5);
    node.setTileScale(scale);
    return node;
  };
  const withFlash = (node) => (node.setFlash('#f0f', 0.6), node);
  const forEachMode = (name, make) =>
    Object.fromEntries(BLEND_MODES.map((mode) => [`${name} ${mode}`, () => make(mode)]));

  const kinds = {
    'tinted sprites': () => sprite({ color: '#f80', opacity: 200 }),
    'flashed sprites': () => withFlash(sprite()),
    'turned sprites': () => sprite({ rotation: 25, scale: 2 }, tile),
    'enlarged, faded sprites': () => sprite({ scale: 2.7, opacity: 150, flippedX: true }, tile),
    'shrunk sprites': () => sprite({ scale: 0.23 }, large),
    'trimmed sprites': () => sprite({ scale: 2.5 }, trimmed),
    'frames cut between texels': () =>
      sprite({}, new z.SpriteFrame(large, { x: 45.5, y: 44.25, width: 30, height: 28.5 })),
    ...forEachMode('sprites that', (blendMode) => sprite({ blendMode, scale: 2, opacity: 230 }, tile)),
    solids: () => new z.LayerColor('#08fc', 20.5, 14).attr({ rotation: 0 }),
    'turned solids': () => new z.LayerColor('#f08', 18, 9).attr({ rotation: -30, blendMode: 'screen' }),
    'nine-slices': () =>
      new z.NineSliceSprite(tile, { left: 4, right: 4, top: 4, bottom: 4 }, { width: 30, height: 22 }),
    labels: () => new z.Label('WM', { fontSize: 16, color: '#fc0', outline: { color: '#014', width: 2 } }),
    shapes: () => new z.DrawNode().drawCircle({ x: 0, y: 0 }, 12, { fill: '#0af', stroke: '#fff' }),
    'progress bars': () => new z.ProgressBar({ width: 30, height: 8, value: 0.6 }),
    'tile layers': () =>
      new z.TileLayer({
        tiles: z.gridAtlas(tile, { frameWidth: 6, frameHeight: 6 }),
        cells: [
          [1, 2, 3],
          [4, 0, 1],
        ],
      }),
    emitters() {
      const node = new z.ParticleSystem(tile, {
        seed: 1,
        spawnArea: { width: 20, height: 20 },
        speed: 0,
        lifetime: 99,
      });
      node.burst(4);
      return node;
    },
    tilings: () => tiling(),
    'enlarged, mirrored tilings': () => tiling({ flippedX: true, color: '#8ff' }, tile, 1.7),
    'shrunk tilings': () => tiling({}, large, 0.15),
    'turned, trimmed tilings': () => tiling({ rotation: 20, scale: 0.8 }, trimmed, 1.5),
    'tilings that multiply': () => tiling({ blendMode: 'multiply' }),
    'box clips': () => clip(SQUARE),
    'turned clips': () => clip(SQUARE).attr({ rotation: 30 }),
    'round clips': () => clip(circle(11)),
    'clips with holes': () => clip(circle(13).circle({ x: 2, y: 0 }, 6)),
    'inverted clips': () => clip(SQUARE, { inverted: true }),
    'nested clips': () =>
      holding(
        new z.ClippingNode(circle(13)),
        holding(new z.ClippingNode(SQUARE), clip(circle(5), { inverted: true })),
      ),
    ...forEachMode('clips over sprites that', (mode) => clip(circle(12), {}, mode)),
    'faded, isolated groups': () => group({ isolated: true, opacity: 170 }),
    'flashed groups': () => withFlash(group({ isolated: true })),
    'clipped, isolated groups': () =>
      holding(new z.ClippingNode(circle(12)), group({ isolated: true }, 'erase')),
    ...forEachMode('isolated groups that', (blendMode) => group({ isolated: true, blendMode })),
    ...forEachMode('isolated groups of sprites that', (mode) => group({ isolated: true }, mode)),
    'cached nodes': () => group({ cached: true }),
    'faded, flashed, cached nodes': () => withFlash(group({ cached: true, opacity: 200 })),
    batches: () => holding(new z.SpriteBatchNode(), ...pair()),
  };
  return { ball, tile, paint, kinds };
}
