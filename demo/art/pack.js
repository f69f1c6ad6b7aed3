// Packs the game's drawings into grove.png and grove.json. Run `node demo/art/pack.js` after changing one of them.

import { picture, writeAtlas } from './atlas.js';
import { readDrawing } from './drawings.js';

const PLANTS = ['bush', 'flowers', 'grass', 'moss', 'mushrooms', 'tree-gold', 'tree-green', 'tree-rust'];
const STILLS = [...PLANTS, 'glow', 'seed', 'shadow', 'stone', 'wing', 'wren'];
const LEAVES = ['leaf-gold', 'leaf-lime', 'leaf-rust'];
const WALKERS = ['beetle', 'stag'];
const WALK_FRAMES = 6;
/** The legs as both walkers' drawings have them: hip, knee and foot, from back to front. */
const LEGS = ['M28 56L17 64L14 74', 'M46 58L42 67L45 76', 'M63 58L71 66L71 75'];

/** Moves each foot round a flat loop, half a cycle after its neighbour. */
function stepping(svg, phase) {
  return LEGS.reduce((result, leg, index) => {
    if (!result.includes(leg)) throw new Error(`A walker's drawing has no leg "${leg}". Update LEGS.`);
    const [hipX, hipY, kneeX, kneeY, footX, footY] = leg.match(/\d+/g).map(Number);
    const angle = 2 * Math.PI * (phase + index / 2);
    const [swing, lift] = [-8 * Math.cos(angle), 5 * Math.max(Math.sin(angle), 0)];
    const knee = `${kneeX + swing / 2} ${kneeY - lift / 2}`;
    return result.replace(leg, `M${hipX} ${hipY}L${knee}L${footX + swing} ${footY - lift}`);
  }, svg);
}

const pictures = [
  ...STILLS.map((name) => picture(name, readDrawing(name))),
  ...LEAVES.map((name) => picture(name, readDrawing(name), 2)),
  ...WALKERS.flatMap((name) =>
    Array.from({ length: WALK_FRAMES }, (_, i) =>
      picture(`${name}-${i}`, stepping(readDrawing(name), i / WALK_FRAMES)),
    ),
  ),
];
await writeAtlas(new URL('grove.json', import.meta.url), pictures, { width: 1200 });
