// explainOrder and explainVisibility, against what hiding a node does to the pixels.
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { easelOn } from '../nodes/easel';
import { seededRandom } from '../support/random';
import { blocks, filled } from '../tiles/maps';
import { KINDS, loadArt } from './kinds';
import { CELL } from './reference';
import { GROUPS, PROPERTIES } from './rows';
import { nodeOf, warmUp } from './sheet';

const art = await loadArt(createCanvas);

function open(options = {}) {
  const easel = easelOn(createCanvas, {
    background: '#000',
    compositor: 'never',
    partialRedraw: false,
    ...options,
  });
  onTestFinished(() => easel.stage.dispose());
  /** The picture while some of a node's values are changed. */
  function pixelsWith(node, values) {
    const before = Object.fromEntries(Object.keys(values).map((key) => [key, node[key]]));
    node.attr(values);
    easel.stage.render();
    node.attr(before);
    return easel.canvas.getContext('2d').getImageData(0, 0, easel.canvas.width, easel.canvas.height).data;
  }
  /** Whether one set of values shows more than antialiased edges otherwise than another does. */
  function matters(node, values, otherValues = {}, least = 90) {
    const [one, other] = [values, otherValues].map((each) => pixelsWith(node, each));
    for (let i = 0; i < one.length; i++) if (Math.abs(one[i] - other[i]) > least) return true;
    return false;
  }
  return { ...easel, matters, shows: (node, least?) => matters(node, { visible: false }, {}, least) };
}

describe.each(Object.keys(KINDS))('%s', (kind) => {
  const ORDERS = ['nothing', 'local z', 'a high global z'];

  function put(root, groupName, property) {
    const group = root
      .addChild(new z.Node().attr({ x: CELL / 2, y: CELL / 2 }))
      .addChild(GROUPS[groupName][0]());
    group.opacity = 255;
    const inner = group.addChild(new z.LayerColor('#852', 40, 40).attr({ x: -20, y: -20 }));
    const node = group.addChild(nodeOf(kind, art));
    const [change] = PROPERTIES[property];
    if (typeof change === 'function') change(node);
    else node.attr(change);
    return { node, inner };
  }

  test('is ordered and seen as the pixels say, in every group', () => {
    const { stage, shows } = open({ width: CELL, height: CELL });
    // What hides what inside a view is not worked out.
    for (const group of Object.keys(GROUPS).filter((name) => !/view|ratio/.test(name))) {
      for (const property of ORDERS) {
        stage.root.removeAllChildren();
        const { node, inner } = put(stage.root, group, property);
        const outer = stage.root.addChild(new z.LayerColor('#102'));
        warmUp(stage);
        // Each of the two covers the node wholly, if it is in front.
        for (const [cover, spare] of [
          [inner, outer],
          [outer, inner],
        ]) {
          [cover.visible, spare.visible] = [true, false];
          const where = `with ${property} in ${group}, beside the ${cover === inner ? 'inner' : 'outer'} cover`;
          // That group's filter lessens every difference.
          const isSeen = shows(node, group.includes('filters') ? 50 : undefined);
          const { visible, message } = z.explainVisibility(node);
          expect(visible, `${where}: ${message}`).toBe(isSeen);
          // A joined layer may have rows on both sides of the cover.
          if (node.joinsYSort && node.parent.ySort && cover === inner) continue;
          const order = stage.explainOrder(node, cover);
          expect(order.front === node, `${where}: ${order.message}`).toBe(isSeen);
        }
      }
    }
  });

  test('is named as what hides, or may hide, a speck behind it', () => {
    const { stage, shows } = open({ width: CELL, height: CELL });
    const speck = stage.root.addChild(new z.LayerColor('#f0f', 1, 1));
    const node = stage.root.addChild(nodeOf(kind, art).attr({ x: CELL / 2, y: CELL / 2, name: 'cover' }));
    warmUp(stage);
    let hidden = 0;
    for (let i = 0; i < 25; i++) {
      speck.setPosition(9 + (i % 5) * 6, 9 + Math.floor(i / 5) * 6);
      const { visible, cause, message } = z.explainVisibility(speck);
      if (shows(speck, 0)) expect(visible, message).toBe(true);
      else if (++hidden && visible) expect(message).toMatch(/may be hidden by \w+ "cover"/);
      else expect(cause === node).toBe(true);
    }
    expect(hidden > 0).toBe(kind !== 'Trail');
  });
});

describe.each(['orthogonal', 'isometric', 'staggered'])('on a y-sorted, %s map', (orientation) => {
  /** Where a turned hero only touches a tile, their edges mix by up to this. */
  const EDGES = 160;
  const PLACES = {
    'in the layer': (world, layer) => layer.attr({ ySort: true }),
    'beside a layer that joins': (world, layer) => (
      layer.attr({ joinsYSort: true }),
      world.attr({ ySort: true })
    ),
    'in a turned world': (world, layer) => (
      world.attr({ rotation: 15, x: -8, y: 10 }),
      layer.attr({ ySort: true })
    ),
  };

  test.each(Object.keys(PLACES))('a hero %s is ordered and seen as the pixels say', (place) => {
    const { stage, add, shows, matters } = open();
    const random = seededRandom(4);
    // A tree, and a flat rug of the same size.
    const tiles = z.gridAtlas(blocks(createCanvas, [['lime', 'blue']], 20, 30), {
      frameWidth: 20,
      frameHeight: 30,
    });
    const cells = filled(5, 8, () => [0, 0, 0, 0, 0, 1, 2][Math.floor(random.between(0, 7))]);
    const world = add(new z.Node());
    const layer = world.addChild(
      new z.TileLayer({ tiles, cells, tileWidth: 20, tileHeight: 10, orientation }),
    );
    layer.setFlat({ gid: 2 });
    const hero = PLACES[place](world, layer).addChild(new z.LayerColor('red', 10, 10), 0, 'hero');
    const met = new Set();

    for (let i = 0; i < 60; i++) {
      hero.setPosition(...[0, 1].map(() => 5 * Math.floor(random.between(3, 15))));
      const { reason, cause } = z.explainVisibility(hero);
      expect([reason, cause === layer]).toEqual(shows(hero, EDGES) ? ['visible', false] : ['covered', true]);
      if (!matters(hero, { globalZOrder: 1 }, { globalZOrder: -1 }, EDGES)) continue;

      const isBehindATile = () => matters(hero, { globalZOrder: 1 }, {}, EDGES);
      const { front, message } = stage.explainOrder(hero, layer);
      expect(front === layer, message).toBe(isBehindATile());
      met.add(`${front === layer ? 'behind' : 'in front'} and ${reason}`);

      const [, key, name, value] = /set the (\w+) of (.*) to (\S+)\.$/.exec(message);
      const moved = name.includes('hero') ? hero : layer;
      moved[key] = Number(value);
      expect(isBehindATile(), message).toBe(front === hero);
      moved[key] = 0;
    }
    expect([...met].toSorted()).toEqual(['behind and covered', 'behind and visible', 'in front and visible']);
  });
});

test('a layer whose only tile is covered, or out of view, does not show', () => {
  const { add } = open();
  const cells = filled(30, 30, (column, row) => +(column === 2 && row === 27));
  const layer = add(new z.TileLayer({ tiles: art.tiles, cells }));
  const lid = add(new z.LayerColor('red', 12, 12), 14, 14);
  for (const ySort of [false, true]) {
    const reasonAt = (x) => z.explainVisibility(layer.attr({ ySort, x })).reason;
    expect([0, 20, -30].map(reasonAt)).toEqual(['covered', 'visible', 'offScreen']);
    expect(z.explainVisibility(layer.attr({ x: 0 })).cause === lid).toBe(true);
  }
});
