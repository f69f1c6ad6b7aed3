// The swarm page: the benchmark's scene with a count slider, a switch for batching and a frame-time graph.

import { Node, SpriteBatchNode, Stage, Texture } from 'zelkova2d';
import { createSwarm } from '../scenes/swarm.js';
import { fillText, find } from '../site/dom.js';
import { offerInspector } from '../site/toolbar.js';
import { FrameGraph } from './frame-graph.js';

const COUNTS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000];
const FIRST_COUNT = 500;
const LEAF_COLORS = ['green', 'lime', 'gold', 'rust'];
const PHASES = ['move', 'engine', 'paint', 'frame'] as const;
const READOUT_INTERVAL_MS = 250;

// Each leaf comes in two sizes, so that one of its pixels lands on one of the canvas's.
const density = devicePixelRatio > 1 ? 2 : 1;
const textures = await Promise.all(LEAF_COLORS.map(loadLeaf));

const { clientWidth: width, clientHeight: height } = find('.stage', HTMLElement);
const canvas = find('#leaves', HTMLCanvasElement);
const stage = new Stage({ canvas, width, height, pixelRatio: density });
const layer = new Node();
layer.name = 'leaves';
layer.setScale(1 / density);
stage.root.addChild(layer);
const batch = new SpriteBatchNode();
stage.root.addChild(batch);
const swarm = createSwarm(layer, textures, { count: 0, width: width * density, height: height * density });

const graph = new FrameGraph(find('#graph', HTMLCanvasElement));
const slider = find('#count', HTMLInputElement);
const pauseButton = find('#pause', HTMLButtonElement);
const batchSwitch = find('#batch', HTMLInputElement);
let isPaused = false;
let lastFrame: { startedAt: number; moveMs: number } | null = null;
let lastReadoutAt = 0;

stage.root.schedule((dt) => {
  const startedAt = performance.now();
  swarm.step(dt * density);
  const moveMs = performance.now() - startedAt;
  // This frame is not drawn yet, so the stage's timings are those of the one before.
  if (lastFrame) recordFrame(startedAt - lastFrame.startedAt, lastFrame.moveMs);
  lastFrame = { startedAt, moveMs };
});

slider.max = String(COUNTS.length - 1);
slider.valueAsNumber = COUNTS.indexOf(FIRST_COUNT);
slider.addEventListener('input', applyCount);
find('#paths', HTMLFieldSetElement).addEventListener('change', applyPath);
pauseButton.addEventListener('click', () => setPaused(!isPaused));
// A hidden tab gets no frames, and that gap is not a slow frame.
document.addEventListener('visibilitychange', () => (lastFrame = null));
applyCount();
setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);
offerInspector(stage);

function loadLeaf(color: string): Promise<Texture> {
  const name = density === 2 ? `${color}@2x` : color;
  return Texture.load(new URL(`../art/leaf-${name}.png`, import.meta.url).href);
}

function applyCount(): void {
  swarm.setCount(COUNTS[slider.valueAsNumber]!);
  const count = layer.getChildrenCount().toLocaleString('en');
  slider.ariaValueText = count;
  fillText(document, { count });
  restartReadings();
}

function applyPath(): void {
  layer.removeFromParent();
  (batchSwitch.checked ? batch : stage.root).addChild(layer);
  restartReadings();
}

function restartReadings(): void {
  lastFrame = null;
  graph.clear();
  for (const phase of PHASES) fillText(document, { [phase]: '–' });
  if (!isPaused) return;
  stage.render();
  showBatched();
}

function showBatched(): void {
  fillText(document, { batched: stage.stats.batched.toLocaleString('en') });
}

function setPaused(paused: boolean): void {
  isPaused = paused;
  lastFrame = null;
  pauseButton.textContent = paused ? 'Play' : 'Pause';
  if (paused) {
    stage.stop();
    stage.render();
  } else {
    stage.start();
  }
}

function recordFrame(frame: number, move: number): void {
  graph.add({ frame, move, engine: stage.stats.traverseMs, paint: stage.stats.paintMs });
  if (performance.now() - lastReadoutAt < READOUT_INTERVAL_MS) return;
  lastReadoutAt = performance.now();
  showBatched();
  for (const phase of PHASES) {
    fillText(document, { [phase]: graph.mean(phase).toFixed(2) });
  }
}
