import { expect, test } from 'vitest';
import * as z from 'zelkova2d';
import { staged } from '../actions/staged';
import { seededRandom } from '../support/random';
import { blankTexture } from '../support/recording-canvas';

const KINDS = ['action', 'update', 'timer'];

test("adding or removing anything inside any callback neither skips nor repeats another node's turn", () => {
  let checked = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const random = seededRandom(seed);
    const { stage, add } = staged();
    let actors = [];

    function start(actor) {
      const { node } = actor;
      const turn = (kind) => () => {
        expect(actor.isActive, `seed ${seed}: a stopped ${kind} ran`).toBe(true);
        actor.turns.push(kind);
        if (random.chance(0.2)) meddle(random.chance(0.3) ? actor : random.pick(actors));
      };
      actor.isActive = true;
      node.runAction(z.tween(1000, 0, 1, turn('action')));
      node.update = turn('update');
      node.scheduleUpdate(random.below(3));
      node.schedule(turn('timer'));
    }

    function recruit() {
      const actor = { node: add(), turns: [], isDisturbed: true };
      actors.push(actor);
      start(actor);
    }

    function meddle(actor) {
      const { node } = actor;
      if (node.isDestroyed() || random.chance(0.25)) return recruit();
      actor.isDisturbed = true;
      const revive = () => {
        actor.isActive = true;
        if (!node.getParent()) stage.root.addChild(node);
        node.resume();
      };
      const restart = () => {
        node.stopAllActions();
        node.unscheduleUpdate();
        node.unscheduleAllCallbacks();
        start(actor);
        revive();
      };
      actor.isActive = false;
      random.pick([
        () => node.pause(),
        () => node.removeFromParent(false),
        () => node.destroy(),
        () => (node.removeFromParent(false), revive()),
        () => (node.removeFromParent(), restart()),
        revive,
        restart,
      ])();
    }

    for (let i = 0; i < 20; i++) recruit();
    for (let step = 0; step < 20; step++) {
      actors = actors.filter(({ node }) => !node.isDestroyed());
      for (const actor of actors) Object.assign(actor, { turns: [], isDisturbed: false });
      stage.step(0.1);
      for (const { turns, isDisturbed, isActive } of actors) {
        const expected = KINDS.filter((kind) => (isDisturbed ? turns.includes(kind) : isActive));
        expect(turns.join(), `seed ${seed}, step ${step}`).toBe(expected.join());
        if (isActive && !isDisturbed) checked++;
      }
    }
  }
  expect(checked).toBeGreaterThan(5000);
});

test('100,000 nodes with timers, actions and listeners come and go, and leave nothing behind', () => {
  const { stage, add } = staged();
  const baseline = { ...stage.counts };
  const vanish = z.sequence(z.moveBy(0.15, 5, 5), z.removeSelf());
  const spin = z.repeatForever(z.rotateBy(1, 360));
  function play(frames) {
    for (let frame = 0; frame < frames; frame++) {
      for (let i = 0; i < 200; i++) {
        const node = add();
        node.schedule(() => {}, 0.05);
        node.scheduleUpdate();
        node.on('click', () => {});
        node.runAction(spin);
        node.runAction(vanish);
        if (i % 4 === 0) node.removeFromParent();
      }
      stage.step(0.1);
    }
  }
  play(100);
  const { wasmBytes } = z.memoryStats();
  play(400);
  expect(stage.counts).toMatchObject({ nodes: baseline.nodes + 150, actions: 300, listeners: 150 });
  stage.step(1);
  expect(stage.counts).toEqual(baseline);
  expect(z.memoryStats().wasmBytes).toBe(wasmBytes);
}, 60_000);

test('the same seed and the same steps draw the same frames', () => {
  function film(seed) {
    const random = seededRandom(seed);
    const { stage, canvas, node: field } = staged();
    field.ySort = true;
    field.schedule(() => {
      const sprite = new z.Sprite(blankTexture(10, 10, random.below(1000)));
      sprite.setPosition(random.between(0, 200), random.between(0, 100));
      const hop = z.jumpTo(random.between(0.2, 1), 100, 50, 30).easing(z.easeSineOut);
      sprite.runAction(z.sequence(z.spawn(hop, z.rotateBy(0.5, 90)), z.fadeOut(0.2), z.removeSelf()));
      field.addChild(sprite);
    }, 0.03);
    return Array.from({ length: 120 }, () => {
      canvas.forgetCalls();
      stage.step(random.between(0.005, 0.05));
      return JSON.stringify([canvas.calls, canvas.picture]);
    });
  }
  const first = film(1);
  expect(film(2)).not.toEqual(first);
  expect(film(1)).toEqual(first);
  expect(new Set(first).size).toBeGreaterThan(100);
});
