import { Controls, Node, type Point, type Stage } from 'zelkova2d';
import type { Village } from './village.js';

/** In the world's units. The hero stops this near to a held pointer. */
const NEAR_ENOUGH = 4;

/** Holds the village, and turns keys, gamepads and pointers into walking, talking and zooming. */
export class Steering extends Node {
  private readonly village: Village;
  /** Where each pointer that is down is, on the stage. One walks, and two pinch. */
  private readonly pointers = new Map<number, Point>();

  constructor(stage: Stage, village: Village) {
    super();
    this.village = this.addChild(village);
    const controls = new Controls(stage, {
      walk: ['wasd', 'arrows', 'dpad', 'stick:left'],
      talk: ['KeyE', 'pad:A'],
    });
    this.on('wheel', ({ deltaY }) => this.zoomBy(Math.exp(-deltaY / 500)));
    this.on('pointerdown', ({ pointerId, x, y }) => this.pointers.set(pointerId, { x, y }));
    this.on('pointerup', ({ pointerId }) => this.pointers.delete(pointerId));
    this.on('pointercancel', ({ pointerId }) => this.pointers.delete(pointerId));
    this.on('pointermove', ({ pointerId, x, y }) => {
      if (!this.pointers.has(pointerId)) return;
      const before = this.spread();
      this.pointers.set(pointerId, { x, y });
      if (before > 0) this.zoomBy(this.spread() / before);
    });
    this.schedule((dt) => {
      village.walk(this.pointers.size === 1 ? this.towardsPointer() : controls.getVector('walk'), dt);
      if (controls.wasPressed('talk')) village.talk();
    });
  }

  private towardsPointer(): Point {
    const { camera, hero } = this.village;
    const [pointer] = this.pointers.values();
    const goal = camera.fromStage(pointer);
    const way = { x: goal.x - hero.x, y: goal.y - hero.y };
    return Math.hypot(way.x, way.y) > NEAR_ENOUGH ? way : { x: 0, y: 0 };
  }

  /** The gap between two fingers, or 0. */
  private spread(): number {
    const [first, second] = this.pointers.values();
    return second ? Math.hypot(first.x - second.x, first.y - second.y) : 0;
  }

  private zoomBy(factor: number): void {
    this.village.zoomTo(this.village.camera.zoom * factor);
  }
}
