// The yardstick: no scene graph, only a list and the drawImage calls that the picture needs.

import { LABEL, RADIANS_A_DEGREE, VIEW, type Kit, type Setup } from '../page/kit.js';

class Item {
  text = '';
  radians = 0;
  scale = 1;
  opacity = 1;
  glows = false;
  visible = true;

  constructor(
    readonly image: ImageBitmap | null,
    public x: number,
    public y: number,
  ) {}
}

export default function start({ pixelRatio }: Setup): Kit<Item, Item[], ImageBitmap> {
  const canvas = document.createElement('canvas');
  canvas.width = VIEW.width * pixelRatio;
  canvas.height = VIEW.height * pixelRatio;
  const screen = canvas.getContext('2d')!;
  screen.font = `${LABEL.fontSize}px ${LABEL.fontFamily}`;
  screen.fillStyle = LABEL.color;
  screen.textAlign = 'center';
  screen.textBaseline = 'middle';
  const origin = { x: 0, y: 0 };
  let shown: Item[] = [];
  /** `context.filter` applies to each call by itself, so the items are first put together here. */
  let unfiltered: OffscreenCanvasRenderingContext2D | undefined;

  function render(): void {
    drawItems(unfiltered ?? screen);
    if (!unfiltered) return;
    screen.clearRect(0, 0, canvas.width, canvas.height);
    screen.drawImage(unfiltered.canvas, 0, 0);
  }

  function drawItems(context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D): void {
    context.resetTransform();
    context.clearRect(0, 0, canvas.width, canvas.height);
    let turned = true;
    for (const { image, text, x, y, radians, scale, opacity, glows, visible } of shown) {
      if (!visible) continue;
      if (opacity !== 1) context.globalAlpha = opacity;
      if (glows) context.globalCompositeOperation = 'lighter';
      const left = origin.x + x;
      const top = VIEW.height - origin.y - y;
      if (image && (radians !== 0 || scale !== 1)) {
        const cos = Math.cos(radians) * scale * pixelRatio;
        const sin = Math.sin(radians) * scale * pixelRatio;
        context.setTransform(cos, sin, -sin, cos, left * pixelRatio, top * pixelRatio);
        context.drawImage(image, -image.width / 2, -image.height / 2);
        turned = true;
      } else {
        if (turned) context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
        turned = false;
        if (image) context.drawImage(image, left - image.width / 2, top - image.height / 2);
        else context.fillText(text, left, top);
      }
      if (opacity !== 1) context.globalAlpha = 1;
      if (glows) context.globalCompositeOperation = 'source-over';
    }
  }

  const append = (layer: Item[], item: Item): Item => layer[layer.push(item) - 1]!;

  return {
    canvas,
    texture: (image) => image,
    layer: () => [],
    show: (layer) => (shown = layer),
    scroll: (_, x, y) => Object.assign(origin, { x, y }),
    add: (layer, image, x, y) => append(layer, new Item(image, x, y)),
    move(item, x, y) {
      item.x = x;
      item.y = y;
    },
    turn: (item, degrees) => (item.radians = degrees * RADIANS_A_DEGREE),
    scale: (item, scale) => (item.scale = scale),
    fade: (item, opacity) => (item.opacity = opacity),
    glow: (item) => (item.glows = true),
    blur(_, deviation) {
      unfiltered = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d')!;
      screen.filter = `blur(${deviation * pixelRatio}px)`;
    },
    setVisible: (item, visible) => (item.visible = visible),
    label: (layer, text, x, y) => append(layer, Object.assign(new Item(null, x, y), { text })),
    setText: (item, text) => (item.text = text),
    render,
  };
}
