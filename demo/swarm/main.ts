// The swarm page: the benchmark's scene with a count slider, every way of drawing and a frame-time graph.

import { Node, Texture, type Size } from 'zelkova2d';
import { DrawingPaths } from '../scenes/drawing-paths.js';
import { FramePanel } from '../scenes/frame-panel.js';
import { createSwarm } from '../scenes/swarm.js';
import { fillText, find } from '../site/dom.js';

const COUNTS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000];
const FIRST_COUNT = 500;
const LEAF_COLORS = ['green', 'lime', 'gold', 'rust'];

// Each leaf comes in two sizes, so that one of its pixels lands on one of the canvas's.
const density = devicePixelRatio > 1 ? 2 : 1;
const box = find('.view', HTMLElement);
const paths = new DrawingPaths(find('#leaves', HTMLCanvasElement), () => ({
  ...boxSize(1),
  pixelRatio: density,
}));
const textures = await Promise.all(LEAF_COLORS.map(loadLeaf));

const layer = paths.stage.root.addChild(new Node());
layer.name = 'leaves';
layer.setScale(1 / density);
const swarm = createSwarm(layer, textures, { count: 0, ...boxSize(density) });

const frames = new FramePanel();
const slider = find('#count', HTMLInputElement);
const pauseButton = find('#pause', HTMLButtonElement);
let isPaused = false;

layer.schedule((dt) => swarm.step(dt * density));
paths.onFrame = (stage) => frames.record(stage);

slider.max = String(COUNTS.length - 1);
slider.valueAsNumber = COUNTS.indexOf(FIRST_COUNT);
slider.addEventListener('input', applyCount);
paths.onChange = () => {
  setPaused(isPaused);
  restartReadings();
};
new ResizeObserver(followBox).observe(box);
pauseButton.addEventListener('click', () => setPaused(!isPaused));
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
  frames.clear();
  if (isPaused) paths.stage.render();
}

function setPaused(paused: boolean): void {
  const { stage } = paths;
  isPaused = paused;
  pauseButton.textContent = paused ? 'Play' : 'Pause';
  if (paused) {
    stage.stop();
    stage.render();
  } else {
    stage.start();
  }
}
