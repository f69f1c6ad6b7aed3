// The effects page: every filter with its sliders, on sprites, text or a whole scene, with every way of drawing.

import type { Node, Size } from 'zelkova2d';
import { loadArt } from '../horde/art.js';
import { DrawingPaths } from '../scenes/drawing-paths.js';
import { cloneTemplate, fillText, find } from '../site/dom.js';
import { createChoices, type Choice, type Slider } from './choices.js';
import { Parade, PARADE_SIZE } from './parade.js';

const FIRST_TICKED = ['Outline', 'Drop shadow'];
const SLIDER_STEPS = 100;

const box = find('.view', HTMLElement);
const paths = new DrawingPaths(find('#parade', HTMLCanvasElement), boxSize);
const parade = paths.stage.root.addChild(new Parade(await loadArt()));
const targets: { label: string; name: string; nodes: Node[] }[] = [
  { label: 'Each monster', name: 'monster', nodes: parade.monsters },
  { label: 'The title', name: 'title', nodes: [parade.title] },
  { label: 'The whole scene', name: 'scene', nodes: [parade] },
];
const choices = createChoices();
const ticked = new Set(choices.filter(({ title }) => FIRST_TICKED.includes(title)));

const targetList = find('#target', HTMLSelectElement);
const pauseButton = find('#pause', HTMLButtonElement);
let isPaused = false;

targetList.append(...targets.map(({ label }) => new Option(label)));
find('#filters', HTMLElement).append(...choices.map(createRow));
// After the listeners of the controls inside it.
find('#controls', HTMLElement).addEventListener('input', applyFilters);
pauseButton.addEventListener('click', () => setPaused(!isPaused));
paths.onChange = () => setPaused(isPaused);
new ResizeObserver(followBox).observe(box);
followBox();
applyFilters();
setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);

function createRow(choice: Choice): HTMLElement {
  const row = cloneTemplate('#filter');
  const tick = find('input', HTMLInputElement, row);
  fillText(row, { title: choice.title });
  tick.checked = ticked.has(choice);
  tick.addEventListener('input', () => (tick.checked ? ticked.add(choice) : ticked.delete(choice)));
  row.append(...choice.sliders.map((slider) => createSlider(choice, slider)));
  return row;
}

function createSlider({ title }: Choice, { name, min, max, get, set }: Slider): HTMLElement {
  const row = cloneTemplate('#slider');
  const input = find('input', HTMLInputElement, row);
  fillText(row, { name });
  Object.assign(input, {
    min,
    max,
    step: (max - min) / SLIDER_STEPS,
    value: get(),
    ariaLabel: `${title}: ${name}`,
  });
  input.addEventListener('input', () => set(input.valueAsNumber));
  return row;
}

function applyFilters(): void {
  const chosen = choices.filter((choice) => ticked.has(choice));
  const target = targets[targetList.selectedIndex]!;
  for (const each of targets)
    for (const node of each.nodes) node.filters = each === target ? chosen.map(({ filter }) => filter) : [];
  fillText(document, { code: `${target.name}.filters = [${chosen.map(({ code }) => code()).join(', ')}];` });
  if (isPaused) paths.stage.render();
}

function boxSize(): Size {
  return { width: box.clientWidth, height: box.clientHeight };
}

function followBox(): void {
  const { width, height } = boxSize();
  paths.stage.setDesignResolutionSize(width, height);
  parade.attr({ x: width / 2, y: height / 2, scale: Math.min(width / 1.15, height) / PARADE_SIZE });
  paths.stage.render();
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
