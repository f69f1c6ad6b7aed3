// The swarm's variants, which run with and without a batch.

import { Sprite, type Node, type Stage, type Texture } from 'zelkova2d';
import type { Frame, RunningEngine } from '../../page/plugin.js';
import { FEW } from '../../scenes/swarm-few.js';
import { ROTATED } from '../../scenes/swarm-rotated.js';
import { TRANSLUCENT } from '../../scenes/swarm-translucent.js';
import { WHOLE_PIXELS } from '../../scenes/swarm-whole.js';
import { poseSwarm, type SwarmVariant } from '../../scenes/swarm.js';

export function swarmVariants(stage: Stage, parent: Node, texture: Texture): RunningEngine['scenes'] {
  function build(variant: SwarmVariant): Frame {
    const { x, y, angles, step } = poseSwarm(variant);
    const { turning, opacity = 1 } = variant;
    const sprites = Array.from(x, () => {
      const sprite = new Sprite(texture);
      sprite.setOpacity(Math.round(opacity * 255));
      parent.addChild(sprite);
      return sprite;
    });
    return () => {
      step();
      for (let i = 0; i < sprites.length; i++) {
        sprites[i]!.setPosition(x[i]!, y[i]!);
        if (turning) sprites[i]!.setRotation(angles[i]!);
      }
      stage.render();
    };
  }

  return {
    'swarm-whole': () => build(WHOLE_PIXELS),
    'swarm-rotated': () => build(ROTATED),
    'swarm-few': () => build(FEW),
    'swarm-translucent': () => build(TRANSLUCENT),
    'swarm-2x': () => build({}),
  };
}
