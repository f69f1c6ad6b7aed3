import Konva from 'konva';
import { LABEL, VIEW, type Kit } from '../page/kit.js';

type Item = Konva.Node & { depth?: number };

/** There is one layer, which does not listen. Its y points down from the bottom of the view. */
export default function start(): Kit<Item, Konva.Layer, ImageBitmap> {
  Konva.pixelRatio = 1;
  Konva.autoDrawEnabled = false;
  const only = new Konva.Layer({ listening: false, y: VIEW.height });
  new Konva.Stage({ container: document.createElement('div'), ...VIEW }).add(only);
  const cheap = { listening: false, perfectDrawEnabled: false };
  let sorted = false;
  // The first shape tests the canvas by reading pixels back. Under the stubs it would fail, and slow Konva down.
  new Konva.Rect().destroy();

  function createImage(image: ImageBitmap): Konva.Image {
    return new Konva.Image({ image, offsetX: image.width / 2, offsetY: image.height / 2, ...cheap });
  }

  function place(parent: Konva.Container, item: Konva.Group | Konva.Shape, x: number, y: number): Item {
    parent.add(item.position({ x, y: -y }));
    return item;
  }

  function setText(label: Konva.Text, text: string): void {
    label.text(text).offset({ x: label.width() / 2, y: label.height() / 2 });
  }

  return {
    canvas: only.getNativeCanvasElement(),
    texture: (image) => image,
    layer: () => only,
    show() {},
    scroll: (layer, x, y) => layer.position({ x, y: VIEW.height - y }),
    add: (layer, image, x, y) => place(layer, createImage(image), x, y),
    remove: (_, item) => item.destroy(),
    move: (item, x, y) => item.x(x).y(-y),
    turn: (item, degrees) => item.rotation(degrees),
    scale: (item, scale) => item.scaleX(scale).scaleY(scale),
    fade: (item, opacity) => item.opacity(opacity),
    glow: (item) => item.globalCompositeOperation('lighter'),
    setDepth(item, depth) {
      item.depth = depth;
      sorted = true;
    },
    setVisible: (item, visible) => item.visible(visible),
    joint(layer, image, { parent, x, y, hasChildren }) {
      const part = hasChildren ? new Konva.Group().add(createImage(image)) : createImage(image);
      return place((parent as Konva.Group) ?? layer, part, x, y);
    },
    label(layer, text, x, y) {
      const label = new Konva.Text({ ...LABEL, fill: LABEL.color, ...cheap });
      setText(label, text);
      return place(layer, label, x, y);
    },
    setText,
    render() {
      // Konva's zIndex is a place in the list, and each change renumbers it all. One sort is far cheaper.
      if (sorted) (only.children as Item[]).sort((a, b) => a.depth! - b.depth!);
      only.drawScene();
    },
  };
}
