import type { Scene } from 'zelkova2d';
import type { Art } from '../art.js';
import { LIME } from '../palette.js';
import { button, menu, onPress, text } from '../ui/widgets.js';
import { Wren } from '../world/wren.js';
import { backdrop } from './backdrop.js';

export function titleScreen(art: Art, onPlay: () => void): Scene {
  const wren = new Wren(art);
  wren.setScale(1.6);

  const scene = backdrop(art, 'title');
  scene.addChild(
    menu(50, [
      [160, wren],
      [50, text('Wren’s Grove', 140)],
      [-100, text('Beetles have come for the zelkovas.\nKeep flying to pelt them with seeds.', 46, LIME)],
      [-270, button('Play', 'gold', onPlay)],
    ]),
  );
  onPress(scene, ['Enter', 'Space', 'A'], onPlay);
  return scene;
}
