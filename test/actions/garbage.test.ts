import { getHeapSpaceStatistics } from 'node:v8';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { staged } from './staged';

const COUNT = 5000;
const youngBytes = () =>
  getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')!.space_used_size;

function typicalGarbage(stage) {
  // Code that is not yet optimised boxes numbers, so it is the typical step of the last batch that counts.
  let typical = Infinity;
  for (let batch = 0; batch < 15 && typical >= 1000; batch++) {
    const growths = Array.from({ length: 101 }, () => {
      const [start, middle] = [youngBytes(), youngBytes()];
      stage.step(1 / 60);
      // Measuring allocates too. A step in which the collector ran counts against us.
      const end = youngBytes();
      return end < middle || middle < start ? Infinity : end - middle - (middle - start);
    });
    typical = growths.toSorted((a, b) => a - b)[50];
  }
  return typical;
}

test('thousands of actions of mixed kinds and easings run and repeat without garbage', () => {
  const point = { x: 3.5, y: 1.25 };
  const kinds = [
    z.moveBy(0.31, point),
    z.jumpBy(0.23, 1.5, 2.5, 9.5, 2),
    z.bezierBy(0.37, [point, point, point]),
    z.scaleBy(0.29, 1.5),
    z.sequence(
      z.rotateBy(0.19, 33.3),
      z.callFunc(() => {}),
      z.delayTime(0.05),
    ),
    z.spawn(z.fadeOut(0.41), z.tintBy(0.2, -9, -9, -9)),
    z.speed(z.repeat(z.blink(0.3, 2), 2), 1.7),
  ];
  const easings = [
    z.easeSineInOut,
    z.easeBackOut,
    z.easeBounceOut,
    z.easeElasticIn,
    z.easeCircleOut,
    z.easeIn(2.5),
  ];
  const { add, stage } = staged();
  for (let i = 0; i < COUNT; i++) {
    const action = kinds[i % kinds.length].easing(easings[i % easings.length]);
    add().runAction(z.repeatForever(z.sequence(action, action.reverse()))).speed = 1 + i / COUNT;
  }

  // A game has updates and timers too, which share the scheduler's loop.
  for (let i = 0; i < 500; i++) {
    const node = add();
    node.scheduleUpdate();
    node.schedule(() => {}, 1000);
  }

  expect(stage.counts.actions).toBe(COUNT);
  expect(typicalGarbage(stage), 'bytes a step').toBeLessThan(1000);
});

test('thousands of sprites change frame without garbage', () => {
  const texture = z.Texture.from({ width: 64, height: 64 });
  const frames = [9, 11, 13].map((side) => {
    const options = {
      scale: 2,
      sourceSize: { width: side + 2, height: 15 },
      pivot: { x: 0.5, y: side / 20 },
    };
    return new z.SpriteFrame(texture, { x: 0, y: 0, width: side, height: side }, options);
  });
  const walk = z.repeatForever(z.animate(frames, 0.03));
  // Headless, because the recording canvas allocates for each draw.
  const stage = new z.Stage({ width: 200, height: 100 });
  onTestFinished(() => stage.dispose());
  for (let i = 0; i < COUNT; i++) stage.root.addChild(new z.Sprite()).runAction(walk).speed = 1 + i / COUNT;
  expect(stage.counts.actions).toBe(COUNT);
  expect(typicalGarbage(stage), 'bytes a step').toBeLessThan(1000);
});
