import {
  blur,
  Colliders,
  easeSineInOut,
  fadeOut,
  gridAtlas,
  Label,
  memoryStats,
  moveBy,
  moveTo,
  Node,
  outline,
  ParticleSystem,
  ProgressBar,
  removeSelf,
  repeatForever,
  reserveNodes,
  Scene,
  sequence,
  spawn,
  Sprite,
  Stage,
  Texture,
  TileLayer,
  Trail,
  type StageOptions,
} from 'zelkova2d';
import { webgl as openWebgl } from 'zelkova2d/webgl';
import { FRAME_SECONDS, LABEL, OUTLINE, SPRITE_SIZE, VIEW, type Kit, type Setup } from '../page/kit.js';
import { BAR, DAMAGE, SHADOW_DROP, TAG, TRAIL, type Outfitter } from '../page/outfitter.js';

/** Scenes that no peer runs use the stage itself. */
export interface OurKit extends Kit<Node, Node, Texture> {
  stage: Stage;
}

function place<T extends Node>(parent: Node, node: T, x: number, y: number): T {
  node.setPosition(x, y);
  parent.addChild(node);
  return node;
}

/** Written the obvious way: children, widgets, labels and actions, with nothing baked or pooled. */
function outfitter(layer: Node): Outfitter<Node, Texture> {
  const [crowd, numbers] = [new Node(), new Node()];
  crowd.ySort = true;
  layer.addChild(crowd, 1);
  layer.addChild(numbers, 2);
  const walkers: Node[] = [];
  const centre = SPRITE_SIZE / 2;
  return {
    walker: (texture) => walkers[walkers.push(place(crowd, new Sprite(texture), 0, 0)) - 1]!,
    bar(walker) {
      const { width, height, color, rise } = BAR;
      const bar = place(walker, new ProgressBar({ width, height, color }), centre, centre + rise);
      return (value) => (bar.value = value);
    },
    tag: (walker, name) => void place(walker, new Label(name, TAG.style), centre, centre + TAG.rise),
    shadow(walker, texture) {
      const shadow = place(walker, new Sprite(texture), centre, centre - SHADOW_DROP);
      shadow.blendMode = 'multiply';
      shadow.setLocalZOrder(-1);
    },
    trail(walker, texture) {
      // Its y is what it is sorted by, so each lies at another depth of the crowd.
      place(crowd, new Trail(texture, walker, TRAIL), 0, (walkers.length * 7) % VIEW.height);
    },
    damage(amount, x, y) {
      const drift = spawn(moveBy(DAMAGE.seconds, 0, DAMAGE.rise), fadeOut(DAMAGE.seconds));
      place(numbers, new Label(amount, DAMAGE.style), x, y).runAction(sequence(drift, removeSelf()));
    },
    update(x, y) {
      for (let i = 0; i < walkers.length; i++) walkers[i]!.setPosition(x[i]!, y[i]!);
    },
  };
}

/** Every option is the default, except that the compositor is off under the stubs: it fills pixels itself. */
export default function start({ webgl, stubbed, pixelRatio }: Setup, options: StageOptions = {}): OurKit {
  const canvas = document.createElement('canvas');
  const stage = new Stage({
    canvas,
    ...VIEW,
    pixelRatio,
    ...(stubbed && { compositor: 'never' }),
    ...(webgl && { renderer: openWebgl({ software: true }) }),
    ...options,
  });

  return {
    stage,
    canvas,
    cullsItself: true,
    texture: (image) => Texture.from(image),
    layer: () => place(new Scene(), new Node(), 0, 0),
    show: (layer) => stage.replaceScene(layer.parent as Scene),
    push: (layer) => stage.pushScene(layer.parent as Scene),
    pop: () => stage.popScene(),
    scroll(layer, x, y, zoom) {
      layer.setPosition(x, y);
      layer.setScale(zoom);
    },
    add: (layer, texture, x, y) => place(layer, new Sprite(texture), x, y),
    remove: (_, sprite) => sprite.removeFromParent(),
    move: (sprite, x, y) => sprite.setPosition(x, y),
    getX: (sprite) => sprite.x,
    turn: (sprite, degrees) => sprite.setRotation(degrees),
    scale: (sprite, scale) => sprite.setScale(scale),
    fade: (sprite, opacity) => sprite.setOpacity(Math.round(opacity * 255)),
    glow: (sprite) => (sprite.blendMode = 'add'),
    outline: (sprite) => (sprite.filters = [outline(OUTLINE)]),
    blur: (layer, deviation) => (layer.filters = [blur(deviation)]),
    setDepth: (sprite, depth) => sprite.setLocalZOrder(depth),
    setVisible: (sprite, visible) => sprite.setVisible(visible),
    joint(layer, texture, { parent, x, y }) {
      // A child's position counts from its parent's bottom left corner.
      const centre = parent ? SPRITE_SIZE / 2 : 0;
      return place(parent ?? layer, new Sprite(texture), centre + x, centre + y);
    },
    label: (layer, text, x, y) => place(layer, new Label(text, LABEL), x, y),
    setText: (label, text) => (label as Label).setString(text),
    outfitter,
    hitFinder(layer, { bullets, enemies, onHit }) {
      layer.visible = false;
      const [mine, theirs] = [bullets, enemies].map(({ sprites, radius }) => {
        const set = new Colliders(layer);
        for (const sprite of sprites) set.add(sprite, { radius });
        return set;
      });
      return () => mine!.forEachOverlap(theirs!, onHit);
    },
    tween(sprite, { x, y, seconds }) {
      const there = moveTo(seconds, x, y).easing(easeSineInOut);
      const back = moveTo(seconds, sprite.x, sprite.y).easing(easeSineInOut);
      sprite.runAction(repeatForever(sequence(there, back)));
    },
    fountain(layer, texture, { x, y, lifeSeconds, bornInAFrame, capacity, speed, gravity, spin, size }) {
      const node = new ParticleSystem(texture, {
        seed: 1,
        rate: bornInAFrame / FRAME_SECONDS,
        maxParticles: capacity,
        lifetime: lifeSeconds,
        speed: [speed.min, speed.max],
        angle: [0, 360],
        gravity: { x: 0, y: -gravity },
        spin,
        size,
        opacity: { start: 255, end: 0 },
      });
      return { node: place(layer, node, x, y), count: () => node.particleCount };
    },
    tileMap(layer, sheet, { tileSize, layers }) {
      const tiles = gridAtlas(sheet, { frameWidth: tileSize, frameHeight: tileSize });
      for (const cells of layers) place(layer, new TileLayer({ tiles, cells }), 0, -cells.length * tileSize);
    },
    async skeletons(layer, { json, atlas, page }) {
      const { loadSpine, Spine } = await import('zelkova2d/spine');
      const [skeletonUrl, atlasUrl] = [json, atlas].map((text) => URL.createObjectURL(new Blob([text])));
      const data = await loadSpine(skeletonUrl!, atlasUrl!, { image: Texture.from(page) });
      return (x, y) => place(layer, new Spine(data), x, y).state;
    },
    render: () => stage.step(FRAME_SECONDS),
    reserve: reserveNodes,
    wasmBytes: () => memoryStats().wasmBytes,
    batched: () => stage.stats.batched,
  };
}
