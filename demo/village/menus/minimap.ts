import { DrawNode, Node, View } from 'zelkova2d';
import type { Village } from '../village.js';
import { GOLD } from './look.js';

const SIZE = { width: 112, height: 84 };
const MARGIN = 12;

/** The village again, from further away, with a ring round the hero. It hangs from its top left. */
export class Minimap extends Node {
  constructor(village: Village) {
    super();
    const { hero, camera, night } = village;
    const view = new View(village, {
      ...SIZE,
      zoom: 0.25,
      bounds: camera.bounds,
      exclude: [night],
      picksSource: false,
    });
    this.addChild(view).setPosition(MARGIN, -MARGIN - SIZE.height);
    // A press on the map must not walk the hero towards the corner.
    view.on('pointerdown', () => {});

    view.addChild(new DrawNode()).drawRect({ x: 0, y: 0, ...SIZE }, { stroke: GOLD, lineWidth: 2 });
    const ring = view
      .addChild(new DrawNode())
      .drawCircle({ x: 0, y: 2 }, 5, { stroke: '#fff', lineWidth: 1.5 });
    this.schedule(() => {
      view.camera.lookAt(hero);
      ring.setPosition(view.convertToNodeSpace(view.camera.toStage(hero.getPosition())));
    });
  }
}
