// The village page: it loads the map, and ties the page's own controls to the world.

import { Stage } from 'zelkova2d';
import { find } from '../site/dom.js';
import { offerInspector } from '../site/toolbar.js';
import { loadArt } from './art.js';
import { Controls, ZOOM } from './controls.js';
import { Village } from './village.js';

/** The shorter side of the view, in stage units. */
const DESIGN_SIZE = 480;

const stage = new Stage({
  canvas: find('canvas', HTMLCanvasElement),
  width: DESIGN_SIZE,
  height: DESIGN_SIZE,
  resolutionPolicy: 'expand',
  pixelArt: true,
  background: '#24483a',
});
const news = find('#news', HTMLElement);
const zoomSlider = find('#zoom', HTMLInputElement);
const nightBox = find('#night', HTMLInputElement);

const art = await loadArt().catch((error: Error) => {
  news.textContent = error.message;
  throw error;
});
const village = new Village(art);
const { camera } = village;
stage.root.addChild(new Controls(village));

// Start with each pixel of the art on a whole number of the screen's.
const pixelsPerUnit = stage.getViewportRect().width / stage.width;
camera.zoom = Math.ceil(2 * pixelsPerUnit) / pixelsPerUnit;

village.onTalk = (name, lines) => (news.textContent = `${name}: ${lines.join(' ')}`);
village.onPickUp = ({ name, description }) => (news.textContent = `${name}. ${description}`);
Object.assign(zoomSlider, ZOOM);
zoomSlider.addEventListener('input', () => (camera.zoom = zoomSlider.valueAsNumber));
nightBox.addEventListener('change', () => village.night.fade(nightBox.checked));
stage.watchFrames(() => (zoomSlider.valueAsNumber = camera.zoom));

stage.start();
news.textContent = 'Someone is waiting under the old tree.';
find('#controls', HTMLFieldSetElement).disabled = false;
offerInspector(stage);
