// Horde's page: the game, with every way of drawing and a frame-time graph.

import { DrawingPaths } from '../scenes/drawing-paths.js';
import { FramePanel } from '../scenes/frame-panel.js';
import { fillText, find } from '../site/dom.js';
import { onTurningAway } from '../site/toolbar.js';
import { loadArt } from './art.js';
import { DESIGN_SIZE, Horde } from './horde.js';

const READOUT_MS = 250;

const paths = new DrawingPaths(find('canvas', HTMLCanvasElement), () => ({
  width: DESIGN_SIZE,
  height: DESIGN_SIZE,
  resolutionPolicy: 'expand',
  background: '#1e4545',
}));
const frames = new FramePanel();
const slider = find('#army-size', HTMLInputElement);
const art = await loadArt();
const horde = paths.stage.root.addChild(new Horde(art, { seed: Date.now(), armySize: slider.valueAsNumber }));

paths.onFrame = (stage) => frames.record(stage);
paths.onChange = () => {
  frames.clear();
  paths.stage.start();
};
slider.addEventListener('input', () => (horde.armySize = slider.valueAsNumber));
onTurningAway(() => horde.openMenu());
setInterval(showCounts, READOUT_MS);
paths.stage.start();

function showCounts(): void {
  fillText(document, {
    monsters: horde.night.army.monsters.size.toLocaleString('en'),
    armySize: horde.armySize.toLocaleString('en'),
  });
}
