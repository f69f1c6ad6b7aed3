// Culling in a wide, scrolling layer: whatever moves, comes or goes, all that is in view is still painted.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { validateCore } from '../../src/core/diagnostics';
import { runOptions } from './conditions';
import { TwinWorld } from './twin-world';

const near = fc.integer({ min: -600, max: 600 });
const coordinate = fc.oneof({ weight: 8, arbitrary: near }, fc.constantFrom(0, 50_000, -1e7));
const point = fc.tuple(coordinate, coordinate);
const change = fc.tuple(fc.constantFrom('move', 'grow', 'hide', 'replace', 'reorder'), fc.nat(), point);
const frame = fc.tuple(
  fc.nat(),
  fc.constantFrom(0, 0, 30),
  fc.constantFrom(0, 0, 1, 3),
  fc.array(change, { maxLength: 12 }),
);
const game = fc.tuple(
  fc.array(point, { minLength: 40, maxLength: 400, size: 'max' }),
  fc.array(frame, { maxLength: 40, size: 'max' }),
);

function play([points, frames]) {
  const world = new TwinWorld();
  const move = (model, [x, y]) => {
    world.real(model).setPosition(x, y);
    Object.assign(model, { x, y });
  };
  const spawn = (parent, position) => {
    const model = world.create(true);
    move(model, position);
    world.real(parent).addChild(world.real(model));
    parent.add(model, 0);
    return model;
  };
  const layer = spawn(world.root, [0, 0]);
  for (const position of points) spawn(layer, position);

  const changes = {
    move,
    grow: (model) => (world.real(model).scaleX = model.scaleX = 60),
    hide: (model) => (world.real(model).visible = model.visible = !model.visible),
    replace(model, position) {
      world.destroy(model);
      spawn(spawn(layer, position), [300, 0]);
    },
    reorder(model, [z]) {
      world.real(layer).reorderChild(world.real(model), z);
      layer.reorder(model, z);
    },
  };

  let culled = 0;
  for (const [focus, rotation, framesAway, edits] of frames) {
    const child = (which) => layer.children[which % layer.children.length];
    for (const [kind, which, position] of edits) changes[kind](child(which), position);
    world.real(layer).rotation = layer.rotationX = layer.rotationY = rotation;
    // Looking away lets the layer as a whole fall asleep. It is the root that moves, so as not to wake it.
    move(world.root, [1e9, 0]);
    for (let i = 0; i < framesAway; i++) world.compareFrame();
    const [x, y] = child(focus).toWorld(0, 0);
    move(world.root, [world.root.x + 100 - x, 50 - y]);
    world.compareFrame();
    culled += world.stage.stats.culled;
    validateCore();
  }
  world.compareNode(layer);
  world.dispose();
  return culled;
}

test('a scrolling layer paints what the model has in view', () => {
  let culled = 0;
  fc.assert(
    fc.property(game, (script) => void (culled += play(script))),
    { ...runOptions, numRuns: Math.ceil(runOptions.numRuns / 3) },
  );
  expect(culled).toBeGreaterThan(0);
});
