import Phaser from 'phaser';
import { FRAME_SECONDS, LABEL, RADIANS_A_DEGREE, SPRITE_SIZE, VIEW } from '../page/kit.js';
import type { Kit, Setup, Tiles } from '../page/kit.js';

type Item = Phaser.GameObjects.Image;
/** A layer is a whole display list, which is cheaper than a Container. The camera scrolls it. */
export type List = Phaser.GameObjects.GameObject[];

const STEP_MS = FRAME_SECONDS * 1000;

/** Boots a game with no input or sound, and stops its loop. */
async function boot(webgl: boolean): Promise<Phaser.Scene> {
  const scene = new Phaser.Scene('bench');
  const game = await new Promise<Phaser.Game>(
    (postBoot) =>
      new Phaser.Game({
        ...VIEW,
        type: webgl ? Phaser.WEBGL : Phaser.CANVAS,
        render: { transparent: true, antialiasGL: false },
        banner: false,
        audio: { noAudio: true },
        input: { keyboard: false, mouse: false, touch: false, gamepad: false },
        scene,
        callbacks: { postBoot },
      }),
  );
  game.loop.stop();
  // Like every other engine's, its canvas stays out of the page.
  game.canvas.remove();
  // Phaser's tweens read the wall clock, not the game's step.
  scene.tweens.getDelta = () => STEP_MS;
  return scene;
}

/** Returns the map's layers. An empty cell is null, which is the cheapest for Phaser to keep and to skip. */
export function addTileMap(
  scene: Phaser.Scene,
  key: string,
  { tileSize, layers }: Tiles,
  gpu: boolean,
): List {
  return layers.map((rows) => {
    const data = rows.map((row) => Array.from(row, (cell) => cell - 1));
    const map = scene.make.tilemap({ data, tileWidth: tileSize, tileHeight: tileSize, insertNull: true });
    const layer = map.createLayer(0, map.addTilesetImage(key)!, 0, 0, gpu);
    // By default it also draws a ring of tiles that are out of view.
    if (layer instanceof Phaser.Tilemaps.TilemapLayer) layer.setCullPadding(0, 0);
    return layer;
  });
}

/** A layer's y points down from the bottom of the view. */
export default async function start({
  webgl,
}: Setup): Promise<Kit<Item, List, string> & { scene: Phaser.Scene }> {
  const scene = await boot(webgl);
  const { game, children } = scene;
  const camera = scene.cameras.main;
  const below: List[] = [];
  let textures = 0;
  let now = 0;

  function place(layer: List, object: Phaser.GameObjects.GameObject, x: number, y: number): Item {
    const item = (object as Item).setPosition(x, -y);
    if (layer === children.list) return scene.add.existing(item);
    // `scene.add` searches the whole list for each new object, which would make a level very slow to build.
    item.displayList = children;
    layer.push(item);
    return item;
  }

  function scroll(x: number, y: number, zoom: number): void {
    camera.setZoom(zoom).centerOn((VIEW.width / 2 - x) / zoom, (y - VIEW.height / 2) / zoom);
  }

  function show(layer: List): void {
    children.list = layer;
    scroll(0, 0, 1);
  }

  const createImage = (key: string): Item => new Phaser.GameObjects.Image(scene, 0, 0, key);

  function texture(image: ImageBitmap): string {
    const key = `image ${textures++}`;
    // WebGL cannot flip a bitmap as it uploads, which Phaser asks of it.
    const copy = Object.assign(document.createElement('canvas'), {
      width: image.width,
      height: image.height,
    });
    copy.getContext('2d')!.drawImage(image, 0, 0);
    game.textures.addImage(key, (webgl ? copy : image) as unknown as HTMLImageElement);
    return key;
  }

  return {
    scene,
    canvas: game.canvas,
    texture,
    layer: () => [],
    show,
    push(layer) {
      below.push(children.list);
      show(layer);
    },
    pop: () => show(below.pop()!),
    scroll: (_, x, y, zoom) => scroll(x, y, zoom),
    add: (layer, key, x, y) => place(layer, createImage(key), x, y),
    remove: (_, item) => item.destroy(),
    move(item, x, y) {
      item.x = x;
      item.y = -y;
    },
    getX: (item) => item.x,
    turn: (item, degrees) => (item.rotation = degrees * RADIANS_A_DEGREE),
    scale: (item, scale) => item.setScale(scale),
    fade: (item, opacity) => (item.alpha = opacity),
    glow: (item) => item.setBlendMode(Phaser.BlendModes.ADD),
    multiply: (item) => item.setBlendMode(Phaser.BlendModes.MULTIPLY),
    stretch: (item, scaleX) => (item.scaleX = scaleX),
    setDepth: (item, depth) => (item.depth = depth),
    setVisible: (item, visible) => item.setVisible(visible),
    joint(layer, key, { parent, x, y, hasChildren }) {
      const part = hasChildren ? scene.make.container({}, false).add(createImage(key)) : createImage(key);
      if (!parent) return place(layer, part, x, y);
      (parent as unknown as Phaser.GameObjects.Container).add(part.setPosition(x, -y));
      return part as Item;
    },
    label: (layer, text, x, y) =>
      place(layer, scene.make.text({ text, style: LABEL, origin: 0.5 }, false), x, y),
    setText: (label, text) => (label as unknown as Phaser.GameObjects.Text).setText(text),
    bitmapFont(layer, { name, image, xml }) {
      const key = texture(image);
      const description = new DOMParser().parseFromString(xml, 'text/xml');
      const data = Phaser.GameObjects.BitmapText.ParseXMLBitmapFont(description, game.textures.getFrame(key));
      game.cache.bitmapFont.add(name, { data, texture: key, frame: null });
      return (text) =>
        place(layer, new Phaser.GameObjects.BitmapText(scene, 0, 0, name, text).setOrigin(0.5), 0, 0);
    },
    hitFinder(_, { bullets, enemies, onHit }) {
      show([]);
      // The scene moves the sprites, so bodies need not move themselves.
      const world = new Phaser.Physics.Arcade.World(scene, { fixedStep: false });
      const [mine, theirs] = [bullets, enemies].map(({ sprites, radius }) => {
        const group = new Phaser.Physics.Arcade.Group(world, scene, sprites);
        const inset = SPRITE_SIZE / 2 - radius;
        for (const { body } of sprites)
          (body as Phaser.Physics.Arcade.Body).setCircle(radius, inset, inset).moves = false;
        return group;
      });
      world.addOverlap(mine, theirs, onHit as Phaser.Types.Physics.Arcade.ArcadePhysicsCallback);
      return () => {
        world.update(now, STEP_MS);
        world.postUpdate();
      };
    },
    tween(targets, { x, y, seconds }) {
      const options = { duration: seconds * 1000, ease: 'Sine.easeInOut', yoyo: true, repeat: -1 };
      // A tween spends its first update reading its start values.
      scene.tweens.add({ targets, x, y: -y, ...options }).update(STEP_MS);
    },
    fountain(_, key, { x, y, lifeSeconds, bornInAFrame, capacity, speed, gravity, spin, size }) {
      const emitter = scene.add.particles(x, -y, key, {
        frequency: 0,
        quantity: bornInAFrame,
        reserve: capacity,
        lifespan: lifeSeconds * 1000,
        speed,
        angle: { min: 0, max: 360 },
        gravityY: gravity,
        rotate: { start: 0, end: spin * lifeSeconds },
        scale: { start: size.start / SPRITE_SIZE, end: size.end / SPRITE_SIZE },
        alpha: { start: 1, end: 0 },
      });
      return { node: emitter as unknown as Item, count: () => emitter.getAliveParticleCount() };
    },
    tileMap: (layer, key, tiles) => layer.push(...addTileMap(scene, key, tiles, false)),
    // The renderer never calls the camera's cull, so it is given only what that keeps.
    culler: (_, sprites) => () => void (children.list = camera.cull(sprites)),
    render: () => game.step((now += STEP_MS), STEP_MS),
  };
}
