import {
  fadeTo,
  hide,
  LayerColor,
  Node,
  ParticleSystem,
  sequence,
  show,
  Sprite,
  type Point,
  type Texture,
  type TileMap,
} from 'zelkova2d';

const DUSK_SECONDS = 1.2;

/** Darkness over a map, with a pool of light at each of its objects of the class `light`. */
export class Night extends Node {
  /** A picture of the light that falls on each spot, by which the world is multiplied. */
  private readonly lighting = this.addChild(new Node());
  private readonly glow: Texture;

  constructor(map: TileMap, glow: Texture) {
    super();
    this.glow = glow;
    this.attr({ visible: false, opacity: 0 });
    this.setCascadeOpacityEnabled(true);
    this.lighting.attr({ isolated: true, blendMode: 'multiply' });
    this.lighting.addChild(new LayerColor('#414f94', map.width, map.height));
    for (const light of map.getObjects({ className: 'light' }))
      this.addLight(light.position, Number(light.properties.radius));

    const fireflies = new ParticleSystem(glow, {
      seed: 1,
      rate: 40,
      lifetime: [2, 5],
      speed: [2, 8],
      spawnArea: map.getContentSize(),
      size: { start: [3, 5], end: 1 },
      color: { r: 217, g: 255, b: 138 },
    });
    this.addChild(fireflies).attr({ x: map.width / 2, y: map.height / 2, blendMode: 'add' });
  }

  addLight({ x, y }: Point, radius: number): Node {
    const light = this.lighting.addChild(new Sprite(this.glow));
    light.attr({ x, y, scale: (radius * 2) / this.glow.width, color: '#e8a23c', blendMode: 'add' });
    return light;
  }

  /** Lets night fall, or the day come back. */
  fade(isNight: boolean): void {
    this.stopAllActions();
    this.runAction(
      isNight ? sequence(show(), fadeTo(DUSK_SECONDS, 255)) : sequence(fadeTo(DUSK_SECONDS, 0), hide()),
    );
  }
}
