// A page that loads the library twice has two cores. An object of one must never be read as the other's.
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { expectCode } from '../support/errors';
import { minifiedLibrary } from '../support/garbage';

const other = await minifiedLibrary();
const texture = other.Texture.from({ width: 8, height: 8 });
const frame = new other.SpriteFrame(texture, { x: 0, y: 0, width: 4, height: 4 });

test.each([
  ['runAction', 'INVALID_ARGUMENT', () => new z.Node().runAction(other.moveBy(1, 5, 0))],
  ['sequence', 'INVALID_ARGUMENT', () => z.sequence(z.show(), other.hide())],
  ['follow', 'NOT_A_NODE', () => z.follow(new other.Node())],
  ['addChild', 'NOT_A_NODE', () => new z.Node().addChild(new other.Node())],
  ['runScene', 'NOT_A_NODE', (stage) => stage.runScene(new other.Scene())],
  ['new Sprite, of a texture', 'INVALID_ARGUMENT', () => new z.Sprite(texture)],
  ['new Sprite, of a frame', 'INVALID_ARGUMENT', () => new z.Sprite(frame)],
  ['setSpriteFrame', 'INVALID_ARGUMENT', () => new z.Sprite().setSpriteFrame(frame)],
  ['animate', 'INVALID_ARGUMENT', () => z.animate([frame], 1)],
  ['new ParticleSystem', 'INVALID_ARGUMENT', () => new z.ParticleSystem(frame, {})],
])("%s refuses the other copy's object, and says why", (_, code, call) => {
  const stage = new z.Stage({ width: 10, height: 10 });
  onTestFinished(() => stage.dispose());
  expect(expectCode(code, () => call(stage)).message).toContain('another copy of zelkova2d');
});
