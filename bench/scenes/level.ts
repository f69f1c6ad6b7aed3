// A level's life, from its loading screen until long after it is replaced. No engine is told what is coming.

import { createRandom } from '../../demo/scenes/random.js';
import { BALL } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Kit, type Step } from '../page/kit.js';
import { Scenery } from './parts/scenery.js';

/** The frames of each phase. */
type Phases = Record<'build' | 'play' | 'menu' | 'zoom' | 'play on', number>;

const NEXT_LEVEL_SPRITES = 2000;
const BULLETS_A_FRAME = 20;
const BULLET_FRAMES = 30;
/** At this scale the whole of a level of 100,000 is in view. */
const FARTHEST_ZOOM = 0.06;

export default function level(kit: Kit, options: { sprites: number; phases: Phases }): Step {
  const script = live(kit, options.sprites, options.phases);
  script.next();
  return () => script.next().value;
}

/** Yields the name of each frame's phase. The four frames that switch scenes are a phase of their own. */
function* live(kit: Kit, sprites: number, phases: Phases): Generator<string, void> {
  const ball = kit.texture(BALL);

  /** Bullets fly up from around (x, y). Each is made, moved and, at the end of its flight, removed and forgotten. */
  function startFiring(layer: unknown): (x: number, y: number) => void {
    const random = createRandom(3);
    const bullets: { sprite: unknown; x: number; y: number }[] = [];
    return (centreX, centreY) => {
      if (bullets.length === BULLETS_A_FRAME * BULLET_FRAMES)
        for (const { sprite } of bullets.splice(0, BULLETS_A_FRAME)) kit.remove!(layer, sprite);
      for (const bullet of bullets) kit.move(bullet.sprite, bullet.x, (bullet.y += 9.5));
      for (let i = 0; i < BULLETS_A_FRAME; i++) {
        const x = centreX + (random() - 0.5) * VIEW.width;
        const y = centreY - (random() * VIEW.height) / 2;
        bullets.push({ sprite: kit.add(layer, ball, x, y), x, y });
      }
    };
  }

  function startPlaying(scenery: Scenery): (zoom: number) => void {
    const { layout } = scenery;
    const fire = startFiring(scenery.layer);
    return (zoom) => {
      layout.step(FRAME_SECONDS);
      scenery.look(zoom);
      fire(VIEW.width / 2 - layout.layerX, VIEW.height / 2 - layout.layerY);
    };
  }

  /** Nothing of the large level outlives this function. */
  function* largeLevel(): Generator<string, void> {
    const large = new Scenery(kit, ball, sprites, true);
    const loading = kit.layer();
    const progress = kit.add(loading, ball, 0, VIEW.height / 2);
    kit.show(loading);
    yield 'ready';
    for (let i = 0; i < phases.build; i++) {
      large.build(sprites / phases.build);
      kit.move(progress, (VIEW.width * i) / phases.build, VIEW.height / 2);
      yield 'build';
    }

    const play = startPlaying(large);
    kit.show(large.layer);
    play(1);
    yield 'switch';
    for (let i = 0; i < phases.play; i++) {
      play(1);
      yield 'play';
    }

    const menu = kit.layer();
    const sparkle = startFiring(menu);
    kit.push!(menu);
    yield 'switch';
    for (let i = 0; i < phases.menu; i++) {
      // A menu reads from the level below, as one that shows a map would.
      sparkle(VIEW.width / 2 + (kit.getX!(large.sprites[0]) % 1), VIEW.height / 2);
      yield 'menu';
    }
    kit.pop!();
    play(1);
    yield 'switch';

    for (let i = 0; i < phases.zoom; i++) {
      play(FARTHEST_ZOOM ** (1 - Math.abs((2 * (i + 1)) / phases.zoom - 1)));
      yield 'zoom';
    }
  }

  // Laid out now, so that the frame which switches to it only makes its sprites.
  const next = new Scenery(kit, ball, NEXT_LEVEL_SPRITES, false);
  yield* largeLevel();
  next.build(NEXT_LEVEL_SPRITES);
  kit.show(next.layer);
  kit.scroll(next.layer, VIEW.width / 2, VIEW.height / 2, 1);
  yield 'switch';
  const fire = startFiring(next.layer);
  for (let i = 0; i < phases['play on']; i++) {
    kit.scroll(next.layer, VIEW.width / 2 + 100 * Math.sin(i / 50), VIEW.height / 2, 1);
    fire(0, 0);
    yield 'play on';
  }
}
