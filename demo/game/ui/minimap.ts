import { ClippingNode, DrawNode, Node } from 'zelkova2d';
import { EMBER, FOREST, GOLD, LIME } from '../palette.js';
import type { Battle } from '../world/battle.js';
import { GROVE_RADIUS } from '../world/grove.js';

const FRAME = { x: -110, y: -110, width: 220, height: 220 };
const ZOOM = 0.12;
const ORIGIN = { x: 0, y: 0 };

/** A chart of the whole wood that slides behind a small window, centred on the wren. */
export class Minimap extends Node {
  private readonly chart = new DrawNode();
  private readonly blips = new DrawNode();

  constructor(private readonly battle: Battle) {
    super();
    this.chart.setScale(ZOOM);
    this.chart.drawCircle(ORIGIN, GROVE_RADIUS, {
      fill: '#24503580',
      stroke: { ...LIME, a: 120 },
      lineWidth: 16,
    });
    for (const tree of battle.trees) this.chart.drawCircle(tree, 80, { fill: '#35794a' });
    this.chart.addChild(this.blips);

    const backing = new DrawNode();
    backing.drawRect(FRAME, { fill: FOREST, radius: 8 });
    const pane = new ClippingNode(FRAME);
    pane.addChild(this.chart);
    const rim = new DrawNode();
    rim.drawRect(FRAME, { stroke: '#7d9a62', lineWidth: 5, radius: 8 });
    rim.drawCircle(ORIGIN, 8, { fill: GOLD });

    for (const part of [backing, pane, rim]) this.addChild(part);
    this.scheduleUpdate(1);
  }

  override update(): void {
    const { wren, beetles } = this.battle;
    this.chart.setPosition(-wren.x * ZOOM, -wren.y * ZOOM);
    this.blips.clear();
    beetles.forEach((beetle) => this.blips.drawCircle(beetle.getPosition(), 42, { fill: EMBER }));
  }
}
