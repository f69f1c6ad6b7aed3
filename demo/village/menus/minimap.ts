import { DrawNode, Node, View } from 'zelkova2d';
import type { Village } from '../village.js';
import { GOLD } from './look.js';

const SIZE = { width: 144, height: 108 };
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

    const edge = { x: 0, y: 0, ...SIZE };
    const frame = view.addChild(new DrawNode());
    frame.drawRect(edge, { stroke: '#1d3329', lineWidth: 6 }).drawRect(edge, { stroke: GOLD, lineWidth: 2 });
    const ring = view
      .addChild(new DrawNode())
      .drawCircle({ x: 0, y: 2 }, 5, { stroke: '#fff', lineWidth: 1.5 });
    this.schedule(() => {
      view.camera.lookAt(hero);
      ring.setPosition(view.convertToNodeSpace(view.camera.toStage(hero.getPosition())));
    });
  }
}
