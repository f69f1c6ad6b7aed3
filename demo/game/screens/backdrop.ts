import { LayerColor, moveBy, Scene } from 'zelkova2d';
import type { Art } from '../art.js';
import { GROUND } from '../palette.js';
import { pinned } from '../ui/widgets.js';
import { toAndFro } from '../world/effects.js';
import { Grove } from '../world/grove.js';

/** A scene of the empty grove, drifting slowly, to put a menu on. */
export function backdrop(art: Art, name: string): Scene {
  const grove = new Grove(art);
  grove.setPosition(-60, -120);
  grove.runAction(toAndFro(moveBy(12, 120, 40)));
  const camera = pinned(0.5, 0.5);
  camera.addChild(grove);

  const scene = new Scene();
  scene.name = name;
  scene.addChild(new LayerColor(GROUND));
  scene.addChild(camera);
  return scene;
}
