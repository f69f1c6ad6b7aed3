// The world: the map, who and what is in it, and the rules of walking about.

import {
  Camera,
  Colliders,
  fadeOut,
  moveBy,
  Node,
  ParticleSystem,
  removeSelf,
  sequence,
  setAccessible,
  spawn,
  TileMap,
  type Obstacle,
  type Point,
  type SpriteFrame,
} from 'zelkova2d';
import type { Art } from './art.js';
import { edgesOf, stride } from './footwork.js';
import { Night } from './night.js';
import { Person } from './person.js';

/** In units a second. */
const SPEED = 72;
/** From the hero's feet to the edge of a villager, and of an item. */
const TALKING_DISTANCE = 24;
const PICKING_DISTANCE = 4;
const ZOOM = { min: 1.5, max: 6 };
/** Wider than a villager, for fingers. */
const TAP_AREA = { x: -5, y: -1, width: 26, height: 26 };

export interface Item {
  name: string;
  description: string;
  frame: SpriteFrame;
}

export class Village extends Node {
  readonly hero: Person;
  readonly camera: Camera;
  readonly night: Night;
  /** All that there is to find. */
  readonly items: Item[] = [];
  onTalk: (name: string, lines: string[]) => void = () => {};
  onPickUp: (item: Item) => void = () => {};
  private readonly map: TileMap;
  private readonly villagers = new Map<Person, string[]>();
  private readonly itemOf = new Map<Node, Item>();
  private readonly talkers = new Colliders<Person>(this);
  private readonly finds = new Colliders(this);
  private readonly obstacles: Obstacle[];
  private readonly lantern: Node;

  constructor(art: Art) {
    super();
    const map = (this.map = this.addChild(new TileMap(art.map, { ySort: 'Standing' })));
    const standing = map.getLayer('Standing');
    this.hero = standing.addChild(new Person(art, 0), 0, 'hero');
    this.hero.setPosition(map.getObject('start').position);
    for (const object of map.getObjects({ className: 'item' })) {
      const item = {
        name: object.name,
        description: String(object.properties.description),
        frame: object.tile!.frame,
      };
      this.items.push(item);
      this.itemOf.set(this.finds.add(object.node!), item);
    }

    for (const { name, position, properties } of map.getObjects({ className: 'villager' })) {
      const villager = standing.addChild(new Person(art, Number(properties.look)), 0, name);
      villager.attr({ ...position, cursor: 'pointer', hitArea: TAP_AREA });
      villager.on('click', () => this.talkTo(villager));
      setAccessible(villager, { role: 'button', name: `Talk to ${name}` });
      this.villagers.set(this.talkers.add(villager), String(properties.says).split('\n'));
    }
    this.obstacles = [
      map,
      ...edgesOf(map),
      ...[...this.villagers.keys()].map((villager) => villager.footprint()),
    ];
    for (const { id, position } of map.getObjects({ className: 'chimney' }))
      this.addChild(smoke(art, id)).setPosition(position);

    this.night = this.addChild(new Night(map, art.glow));
    this.lantern = this.night.addLight(this.hero, 30);
    this.camera = this.addChild(new Camera({ bounds: map.getBoundingBox() }));
    this.camera.follow(this.hero, {
      smoothing: 0.2,
      deadZone: { width: 24, height: 16 },
      offset: { x: 0, y: 24 },
    });
    // The stage may have changed its shape.
    this.schedule(() => this.zoomTo(this.camera.zoom));
  }

  /** The zooms at which the map fills the view. */
  get zoomRange(): { min: number; max: number } {
    const { width, height } = this.stage!;
    const filling = Math.max(width / this.map.width, height / this.map.height);
    return { min: Math.max(ZOOM.min, Math.ceil(filling * 4) / 4), max: ZOOM.max };
  }

  zoomTo(zoom: number): void {
    const { min, max } = this.zoomRange;
    this.camera.zoom = Math.max(Math.min(zoom, max), min);
  }

  /** Moves the hero for a step. The direction may have any length. */
  walk(direction: Point, dt: number): void {
    const { hero } = this;
    const length = Math.hypot(direction.x, direction.y);
    const distance = length && SPEED * dt;
    hero.pose(direction, length ? 'walk' : 'stand');
    if (distance === 0) return;
    const step = { x: (direction.x / length) * distance, y: (direction.y / length) * distance };
    const moved = stride(hero.footprint(), step, this.obstacles);
    hero.setPosition(hero.x + moved.x, hero.y + moved.y);
    this.lantern.setPosition(hero.x, hero.y + 6);
    this.finds.forEachInCircle(hero.getPosition(), PICKING_DISTANCE, (node) => this.pickUp(node));
  }

  /** Talks to a villager who is near enough, if there is one. */
  talk(): void {
    const near = this.talkers.nearest(this.hero.getPosition(), TALKING_DISTANCE);
    if (near) this.talkTo(near);
  }

  private talkTo(villager: Person): void {
    villager.pose({ x: this.hero.x - villager.x, y: this.hero.y - villager.y });
    this.onTalk(villager.name, this.villagers.get(villager)!);
  }

  private pickUp(node: Node): void {
    this.finds.remove(node);
    node.runAction(sequence(spawn(moveBy(0.4, { x: 0, y: 14 }), fadeOut(0.4)), removeSelf()));
    this.onPickUp(this.itemOf.get(node)!);
  }
}

function smoke(art: Art, seed: number): ParticleSystem {
  return new ParticleSystem(art.glow, {
    seed,
    rate: 3,
    lifetime: [2.5, 3.5],
    speed: [7, 10],
    angle: [80, 100],
    gravity: { x: 3, y: 0 },
    size: { start: 6, end: [16, 22] },
    opacity: { start: 200, end: 0 },
  });
}
