import {
  BitmapFont,
  bitmapFontXMLStringParser,
  BitmapText,
  Cache,
  CanvasRenderer,
  Container,
  Culler,
  Sprite,
  Text,
  Texture,
  Ticker,
  WebGLRenderer,
} from 'pixi.js';
import { OutlineFilter } from 'pixi-filters/outline';
import { LABEL, OUTLINE, RADIANS_A_DEGREE, VIEW, type Kit, type Setup } from '../page/kit.js';

/** A layer's y points down from the bottom of the view. */
export default async function start({ webgl }: Setup): Promise<Kit<Container, Container, Texture>> {
  const canvas = document.createElement('canvas');
  const renderer = webgl ? new WebGLRenderer() : new CanvasRenderer();
  await renderer.init({ canvas, ...VIEW, resolution: 1, backgroundAlpha: 0, antialias: false });
  Ticker.system.stop();
  const stage = new Container({ eventMode: 'none', interactiveChildren: false });
  let outline: OutlineFilter | undefined;
  const below: Container[] = [];

  function createSprite(texture: Texture): Sprite {
    const sprite = new Sprite(texture);
    sprite.anchor.set(0.5);
    return sprite;
  }

  function place(parent: Container, item: Container, x: number, y: number): Container {
    item.position.set(x, -y);
    return parent.addChild(item);
  }

  function show(layer: Container): void {
    stage.removeChildren();
    stage.addChild(layer);
  }

  return {
    canvas,
    texture: (image) => Texture.from(image),
    // Moving a render group leaves its children's transforms alone.
    layer: () => new Container({ isRenderGroup: true, y: VIEW.height }),
    show,
    push(layer) {
      below.push(stage.children[0]!);
      show(layer);
    },
    pop: () => show(below.pop()!),
    scroll(layer, x, y, zoom) {
      layer.position.set(x, VIEW.height - y);
      layer.scale.set(zoom);
    },
    add: (layer, texture, x, y) => place(layer, createSprite(texture), x, y),
    remove: (_, item) => item.removeFromParent(),
    move: (item, x, y) => item.position.set(x, -y),
    getX: (item) => item.x,
    turn: (item, degrees) => (item.rotation = degrees * RADIANS_A_DEGREE),
    scale: (item, scale) => item.scale.set(scale),
    fade: (item, opacity) => (item.alpha = opacity),
    glow: (item) => (item.blendMode = 'add'),
    multiply: (item) => (item.blendMode = 'multiply'),
    outline(item) {
      outline ??= new OutlineFilter({ thickness: OUTLINE.width, color: OUTLINE.color });
      item.filters = [outline];
    },
    stretch: (item, scaleX) => (item.scale.x = scaleX),
    setDepth: (item, depth) => (item.zIndex = depth),
    setVisible: (item, visible) => (item.visible = visible),
    joint(layer, texture, { parent, x, y, hasChildren }) {
      const sprite = createSprite(texture);
      return place(parent ?? layer, hasChildren ? new Container({ children: [sprite] }) : sprite, x, y);
    },
    label: (layer, text, x, y) =>
      place(layer, new Text({ text, anchor: 0.5, style: { ...LABEL, fill: LABEL.color } }), x, y),
    setText: (label, text) => ((label as Text).text = text),
    bitmapFont(layer, { name, size, image, xml }) {
      const data = bitmapFontXMLStringParser.parse(xml);
      Cache.set(`${name}-bitmap`, new BitmapFont({ data, textures: [Texture.from(image)] }));
      const style = { fontFamily: name, fontSize: size };
      return (text) => place(layer, new BitmapText({ text, anchor: 0.5, style }), 0, 0);
    },
    culler(_, sprites) {
      for (const sprite of sprites) sprite.cullable = true;
      // By default it would cull with the last frame's transforms, and miss sprites that scroll into view.
      return () => Culler.shared.cull(stage, renderer.screen, false);
    },
    render: () => renderer.render(stage),
  };
}
