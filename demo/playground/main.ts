// The draw-order playground. Nothing moves, so it draws once after each edit and runs no loop.

import { Texture, ZelkovaError } from 'zelkova2d';
import { cloneTemplate, fillText, find } from '../site/dom.js';
import { offerInspector } from '../site/toolbar.js';
import { CardTable, RefusedEdit } from './card-table.js';
import { cardNames, cards } from './cards.js';
import { showDrawList } from './draw-list.js';
import { toCode, type Edit } from './edits.js';
import { presets, type Preset } from './presets.js';
import { createTreePanel } from './tree-panel.js';

const textures = await Promise.all(
  cardNames.map(async (name) => [name, await Texture.load(cards[name].image)] as const),
);
const table = new CardTable(find('canvas', HTMLCanvasElement), new Map(textures));
const showTree = createTreePanel(table, tryEdit);
const presetButtons = new Map(presets.map((preset) => [preset, createPresetButton(preset)]));
let currentPreset = presets[0];

find('#presets', HTMLElement).append(...presetButtons.values());
find('#suggestion', HTMLElement).addEventListener('click', () => tryEdit(currentPreset.suggestion.edit));
loadPreset(currentPreset);

function createPresetButton(preset: Preset): HTMLElement {
  const button = cloneTemplate('#preset-button');
  fillText(button, { title: preset.title, summary: preset.summary });
  button.addEventListener('click', () => loadPreset(preset));
  return button;
}

function loadPreset(preset: Preset): void {
  currentPreset = preset;
  for (const [each, button] of presetButtons) button.ariaPressed = String(each === preset);
  fillText(document, { lesson: preset.lesson, suggestion: preset.suggestion.label });
  table.reset(preset.edits);
  // The inspector's edits draw a frame too, so the panels follow those.
  table.stage.watchFrames(showPanels);
  show();
  offerInspector(table.stage);
}

function tryEdit(edit: Edit): void {
  let problem = '';
  try {
    table.apply(edit);
  } catch (error) {
    if (!(error instanceof RefusedEdit || error instanceof ZelkovaError)) throw error;
    problem = `Nothing changed. ${error.message}`;
  }
  show(problem);
}

function show(problem = ''): void {
  table.stage.render();
  find('#problem', HTMLElement).textContent = problem;
}

function showPanels(): void {
  showTree();
  showDrawList(table, table.stage.getDrawOrder());

  const calls = find('#calls', HTMLElement);
  calls.textContent = table.history.map(toCode).join('\n');
  calls.scrollTop = calls.scrollHeight;
}
