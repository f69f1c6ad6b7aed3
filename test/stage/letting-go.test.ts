// What a game forgets is collected, with no help that a game lacks.
import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { Node, Scene, Sprite, Stage, Texture } from 'zelkova2d';
import { collect } from '../support/garbage';

const newStage = () => new Stage({ canvas: createCanvas(1, 1), width: 40, height: 40 });

function watchedSprite(watched, side = 8) {
  const image = createCanvas(side, side);
  watched.push(new WeakRef(image));
  return new Sprite(Texture.from(image));
}

async function survivors(watched) {
  await collect();
  return watched.filter((each) => each.deref()).length;
}

test.each([20, 600])(
  'disposing of a stage frees the textures of %i sprites, with no later frame',
  async (count) => {
    const [stage, watched] = [newStage(), []];
    stage.runScene(new Scene());
    stage.scene.addChild(watchedSprite(watched));
    stage.pushScene(new Scene());
    for (let i = 0; i < count; i++) stage.scene.addChild(watchedSprite(watched)).attr({ color: 'red' });
    stage.root.addChild(watchedSprite(watched)).schedule(() => {});
    stage.step(0);
    stage.scene.children[0].removeFromParent();
    stage.dispose();
    expect([await survivors(watched), stage.isDisposed()]).toEqual([0, true]);
  },
);

test('a node that is kept through a disposal can go on another stage', () => {
  const [stage, other] = [newStage(), newStage()];
  const kept = stage.root.addChild(new Node());
  for (let i = 0; i < 600; i++) kept.addChild(new Node()).x = i;
  stage.dispose();
  expect(other.root.addChild(kept).children.at(-1).x).toBe(599);
  other.dispose();
});

test.each([
  [8, 18],
  [1024, 6],
])('a stage that shows one picture of side %i in each frame keeps at most %i', async (side, most) => {
  const [stage, watched] = [newStage(), []];
  for (let i = 0; i < most * 3; i++) {
    stage.root.removeAllChildren();
    stage.root.addChild(watchedSprite(watched, side));
    stage.render();
  }
  expect(await survivors(watched)).toBeLessThanOrEqual(most);
  stage.dispose();
});
