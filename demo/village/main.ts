// The village page: it loads the map, and puts the menus over the world.

import { Stage } from 'zelkova2d';
import { find } from '../site/dom.js';
import { offerInspector } from '../site/toolbar.js';
import { loadArt } from './art.js';
import { Menus } from './menus/menus.js';
import { Steering } from './steering.js';
import { Village } from './village.js';

/** The shorter side of the view, in stage units. */
const DESIGN_SIZE = 440;

const stage = new Stage({
  canvas: find('canvas', HTMLCanvasElement),
  width: DESIGN_SIZE,
  height: DESIGN_SIZE,
  resolutionPolicy: 'expand',
  pixelArt: true,
  background: '#24483a',
});
const news = find('#news', HTMLElement);

const art = await loadArt().catch((error: Error) => {
  news.textContent = error.message;
  throw error;
});
const village = new Village(art);
const { camera } = village;
stage.root.addChild(new Steering(stage, village));
const menus = stage.root.addChild(new Menus(village));

// Start with each pixel of the art on a whole number of the screen's.
const pixelsPerUnit = stage.getViewportRect().width / stage.width;
camera.zoom = Math.ceil(2 * pixelsPerUnit) / pixelsPerUnit;

village.onTalk = (name, lines) => menus.talk(name, lines);
village.onPickUp = (item) => {
  menus.keep(item);
  news.textContent = `${item.name}. ${item.description}`;
};

stage.start();
news.textContent = 'Someone is waiting under the old tree.';
offerInspector(stage);
