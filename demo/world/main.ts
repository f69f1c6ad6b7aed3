// The world page: it plants a million sprites, a slice at a time, and then shows what each frame costs.

import { DrawingPaths } from '../scenes/drawing-paths.js';
import { fillText, find } from '../site/dom.js';
import { COLORS, loadArt } from './art.js';
import { Forest, ROWS, SIDE } from './forest.js';
import { ForestMap } from './map.js';
import { Pilot, ZOOM } from './pilot.js';

const SLICE_MS = 80;
const READOUT_MS = 200;
/** The shorter side of the view, in stage units. */
const DESIGN_SIZE = 560;
/** A lakeside with woods of every colour. */
const START = { x: 15_150, y: 16_400 };

const paths = new DrawingPaths(find('#forest', HTMLCanvasElement), () => ({
  width: DESIGN_SIZE,
  height: DESIGN_SIZE,
  resolutionPolicy: 'expand',
  background: COLORS.ground,
}));
const zoomSlider = find('#zoom', HTMLInputElement);
const tourButton = find('#tour', HTMLButtonElement);
zoomSlider.min = String(ZOOM.min);
zoomSlider.max = String(ZOOM.max);

const forest = await loadArt()
  .then((art) => new Forest(art))
  .catch(reportFailure);
const pilot = paths.stage.root.addChild(new Pilot(forest, SIDE));
const { camera } = pilot;
pilot.lookAt(START);
const map = new ForestMap((point) => pilot.lookAt(point));
await plantForest().catch(reportFailure);

zoomSlider.addEventListener('input', () => (camera.zoom = zoomSlider.valueAsNumber));
tourButton.addEventListener('click', () => (pilot.isTouring = !pilot.isTouring));
pilot.isTouring = !matchMedia('(prefers-reduced-motion: reduce)').matches;
paths.onChange = (isNew) => isNew && paths.stage.start();
paths.onFrame = showCamera;
setInterval(showFigures, READOUT_MS);
paths.stage.start();
find('#planting', HTMLElement).remove();
find('#controls', HTMLFieldSetElement).disabled = false;

async function plantForest(): Promise<void> {
  const bar = find('progress', HTMLProgressElement);
  for (let row = 0; row < ROWS;) {
    const deadline = performance.now() + SLICE_MS;
    for (; row < ROWS && performance.now() < deadline; row++) map.paintRow(row, forest.plantRow(row));
    // A frame indexes the new sprites that are out of view, so this spreads that work too.
    paths.stage.step(0);
    bar.value = row / ROWS;
    showFigures();
    await new Promise((resolve) => setTimeout(resolve));
  }
}

function reportFailure(error: Error): never {
  find('#planting span', HTMLElement).textContent = `The forest could not be planted. ${error.message}`;
  throw error;
}

function showCamera(): void {
  const { stage } = paths;
  const { zoom } = camera;
  map.markView(camera, { width: stage.width / zoom, height: stage.height / zoom });
  zoomSlider.valueAsNumber = zoom;
  const action = pilot.isTouring ? 'Stop' : 'Tour';
  if (tourButton.textContent !== action) tourButton.textContent = action;
}

function showFigures(): void {
  const { stage } = paths;
  const { visited, drawn, traverseMs } = stage.stats;
  fillText(document, {
    nodes: stage.counts.nodes.toLocaleString('en'),
    visited: visited.toLocaleString('en'),
    drawn: drawn.toLocaleString('en'),
    engine: `${traverseMs.toFixed(1)} ms`,
    frame: `${(stage.rawDt * 1000).toFixed(1)} ms`,
  });
}
