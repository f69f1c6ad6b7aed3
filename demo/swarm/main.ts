// The swarm page: the benchmark's scene with a count slider, every way of drawing and a frame-time graph.

import { Node, Texture, type Size } from 'zelkova2d';
import { DrawingPaths } from '../scenes/drawing-paths.js';
import { createSwarm } from '../scenes/swarm.js';
import { fillText, find } from '../site/dom.js';
import { FrameGraph } from './frame-graph.js';

const COUNTS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000];
const FIRST_COUNT = 500;
const LEAF_COLORS = ['green', 'lime', 'gold', 'rust'];
const PHASES = ['move', 'engine', 'paint', 'frame'] as const;
const READOUT_INTERVAL_MS = 250;

// Each leaf comes in two sizes, so that one of its pixels lands on one of the canvas's.
const density = devicePixelRatio > 1 ? 2 : 1;
const box = find('.stage', HTMLElement);
const paths = new DrawingPaths(find('#leaves', HTMLCanvasElement), () => ({
  ...boxSize(1),
  pixelRatio: density,
}));
const textures = await Promise.all(LEAF_COLORS.map(loadLeaf));

const layer = paths.stage.root.addChild(new Node());
layer.name = 'leaves';
layer.setScale(1 / density);
const swarm = createSwarm(layer, textures, { count: 0, ...boxSize(density) });

const graph = new FrameGraph(find('#graph', HTMLCanvasElement));
const slider = find('#count', HTMLInputElement);
const pauseButton = find('#pause', HTMLButtonElement);
let isPaused = false;
let lastFrame: { startedAt: number; moveMs: number } | null = null;
let lastReadoutAt = 0;

layer.schedule((dt) => {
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
paths.onChange = () => {
  setPaused(isPaused);
  restartReadings();
};
new ResizeObserver(followBox).observe(box);
pauseButton.addEventListener('click', () => setPaused(!isPaused));
// A hidden tab gets no frames, and that gap is not a slow frame.
document.addEventListener('visibilitychange', () => (lastFrame = null));
applyCount();
setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);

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

function boxSize(scale: number): Size {
  return { width: box.clientWidth * scale, height: box.clientHeight * scale };
}

function followBox(): void {
  const { width, height } = boxSize(1);
  paths.stage.setDesignResolutionSize(width, height);
  swarm.setArea(boxSize(density));
  paths.stage.render();
}

function restartReadings(): void {
  lastFrame = null;
  graph.clear();
  for (const phase of PHASES) fillText(document, { [phase]: '–' });
  if (isPaused) paths.stage.render();
}

function setPaused(paused: boolean): void {
  const { stage } = paths;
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
  const { traverseMs, paintMs } = paths.stage.stats;
  graph.add({ frame, move, engine: traverseMs, paint: paintMs });
  if (performance.now() - lastReadoutAt < READOUT_INTERVAL_MS) return;
  lastReadoutAt = performance.now();
  for (const phase of PHASES) {
    fillText(document, { [phase]: graph.mean(phase).toFixed(2) });
  }
}
