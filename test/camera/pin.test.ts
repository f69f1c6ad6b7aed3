import { expect, test } from 'vitest';
import { Camera, moveBy, Node, pinTo } from 'zelkova2d';
import { staged } from '../actions/staged';
import { expectCode } from '../support/errors';

const placeOf = ({ x, y, rotation }) => [x, y, rotation].map((value) => +value.toFixed(3) + 0);

test('a pin holds across layers, after the camera has moved, until it is undone', () => {
  const { stage, node: world, add } = staged();
  const [car, marker, beam] = [add(world), add(), add(add(world).attr({ x: 10, scale: 2 }))];
  world.addChild(new Camera({ zoom: 2 })).follow(car);
  pinTo(marker, car, { offset: { x: 0, y: 5 } });
  const unpin = pinTo(beam, car, { offset: { x: 0, y: 5 }, rotate: true });
  car.schedule(() => car.attr({ x: car.x + 50, rotation: 90 }));
  stage.step(0.1);
  expect([placeOf(marker), placeOf(beam), beam.children]).toEqual([[100, 55, 0], [25, 0, 90], []]);
  unpin();
  stage.step(0.1);
  expect(beam.x).toBeCloseTo(25);
  car.destroy();
  stage.step(0.1);
  expect(placeOf(marker)).toEqual([100, 55, 0]);
});

test('bad pins are refused', () => {
  const node = new Node();
  expectCode('CYCLE', () => pinTo(node, node.addChild(new Node())));
  expectCode('NOT_A_NODE', () => pinTo(node, { x: 0, y: 0 }));
  for (const options of [{ turn: true }, { rotate: 1 }])
    expectCode('INVALID_ARGUMENT', () => pinTo(node, new Node(), options));
});

test('what follows a pinned node does not lag, in whatever order the pins were made', () => {
  const { stage, node: world, add } = staged();
  const [hero, aim, dot] = [add(world), add(world), add(world)];
  const camera = world.addChild(new Camera());
  pinTo(dot, aim);
  pinTo(aim, hero);
  camera.follow(dot);
  hero.schedule(() => (hero.x += 10));
  stage.step(0.1);
  expect([aim.x, dot.x, camera.x]).toEqual([10, 10, 10]);
  pinTo(hero, dot);
  stage.step(0.1);
  expect(hero.x).toBe(dot.x);
});

test('pins, cameras and moves see a normalised position before any frame has been drawn', () => {
  const { stage, node: world, add } = staged();
  world.setContentSize(400, 200);
  const [post, flag, slider] = [add(world), add(world), add(world)];
  for (const node of [post, slider]) node.setNormalizedPosition(0.5, 0.25);
  const camera = world.addChild(new Camera());
  pinTo(flag, post);
  pinTo(camera, flag);
  slider.runAction(moveBy(0.1, 0, 20));
  stage.step(0.1);
  expect([flag, slider].map(placeOf)).toEqual([
    [200, 50, 0],
    [200, 70, 0],
  ]);
  post.setNormalizedPosition(1, 1);
  stage.step(0.1);
  expect(world.convertToWorldSpace(post)).toEqual({ x: stage.width / 2, y: stage.height / 2 });
});
