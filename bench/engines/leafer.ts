// leafer-ui, which also repaints only what changed.

import { Image, Leafer, Resource } from 'leafer-ui';
import type { SwarmOptions } from '../../demo/scenes/swarm-motion.js';
import { SPRITE_SIZE, VIEW, type Frame, type RunningEngine } from '../page/plugin.js';
import { HUDDLED } from '../scenes/still-huddled.js';
import { SCATTERED, startStill } from '../scenes/still.js';

const HALF = SPRITE_SIZE / 2;

export default function start(image: ImageBitmap): RunningEngine {
  const canvas = document.createElement('canvas');
  const leafer = new Leafer({ view: canvas, ...VIEW, pixelRatio: 1, hittable: false, start: false });
  const { url } = Resource.setImage('leafer://sprite.png', image);

  function still(movers: SwarmOptions): Frame {
    const step = startStill<Image>(movers, {
      add(x, y) {
        const size = { width: SPRITE_SIZE, height: SPRITE_SIZE };
        const sprite = new Image({ url, x: x - HALF, y: VIEW.height - HALF - y, ...size });
        leafer.add(sprite);
        return sprite;
      },
      move(sprite, x, y) {
        sprite.x = x - HALF;
        sprite.y = VIEW.height - HALF - y;
      },
    });
    leafer.start();
    return () => {
      step();
      // This leaves nothing changed, so leafer's own loop finds no work between the timed frames.
      leafer.renderer.render();
    };
  }

  return { canvas, scenes: { still: () => still(SCATTERED), 'still-huddled': () => still(HUDDLED) } };
}
