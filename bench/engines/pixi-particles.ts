// A yardstick: PixiJS's flat list of images for WebGL, which cannot nest or have a depth, and is never culled.

import { Particle, ParticleContainer, type Container, type Texture } from 'pixi.js';
import { VIEW, type Kit, type Setup } from '../page/kit.js';
import startPixi from './pixi.js';

export default async function start(setup: Setup): Promise<Kit<Particle, Container, Texture>> {
  const { canvas, texture, show, scroll, render } = await startPixi(setup);
  return {
    canvas,
    texture,
    show,
    scroll,
    render,
    // By default it sends only the positions in each frame.
    layer: () => new ParticleContainer({ y: VIEW.height }),
    add: (layer, image, x, y) =>
      (layer as ParticleContainer<Particle>).addParticle(
        new Particle({ texture: image, x, y: -y, anchorX: 0.5, anchorY: 0.5 }),
      ),
    move(particle, x, y) {
      particle.x = x;
      particle.y = -y;
    },
  };
}
