// Hierarchies of ten sprites, each of which turns about its centre.

import { createRandom } from '../../demo/scenes/random.js';
import { BALL } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Kit, type Step } from '../page/kit.js';

/** A body and three limbs of three parts. Each entry is the part's parent, in drawing order. */
const PARENTS = [-1, 0, 1, 2, 0, 4, 5, 0, 7, 8];
/** From a part's centre to its child's, in pixels. */
const BONE_LENGTH = 20;
const TOP_DEGREES_A_FRAME = 180 * FRAME_SECONDS;

export default function rigs(kit: Kit, { sprites }: { sprites: number }): Step {
  const random = createRandom(1);
  const ball = kit.texture(BALL);
  const layer = kit.layer();
  const parts: unknown[] = [];
  while (parts.length < sprites) {
    const body = parts.length;
    const place = { x: random() * VIEW.width, y: random() * VIEW.height };
    parts.push(kit.joint!(layer, ball, { parent: undefined, ...place, hasChildren: true }));
    for (let i = 1; i < PARENTS.length; i++) {
      const direction = random() * 2 * Math.PI;
      const bone = { x: BONE_LENGTH * Math.cos(direction), y: BONE_LENGTH * Math.sin(direction) };
      const parent = parts[body + PARENTS[i]!];
      parts.push(kit.joint!(layer, ball, { parent, ...bone, hasChildren: PARENTS.includes(i) }));
    }
  }
  kit.show(layer);

  const angles = Float64Array.from(parts, () => random() * 360);
  const speeds = Float64Array.from(parts, () => random() * TOP_DEGREES_A_FRAME);
  return () => {
    for (let i = 0; i < parts.length; i++) {
      const next = angles[i]! + speeds[i]!;
      angles[i] = next < 360 ? next : next - 360;
      kit.turn!(parts[i], angles[i]!);
    }
  };
}
