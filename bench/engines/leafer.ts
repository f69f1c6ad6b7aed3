// leafer-ui, which also repaints only what changed.

import { Image, Leafer, Resource, Text, type UI } from 'leafer-ui';
import { LABEL, VIEW, type Kit } from '../page/kit.js';

type Picture = { url: string; width: number; height: number };

export default function start(): Kit<UI, Leafer, Picture> {
  const canvas = document.createElement('canvas');
  const leafer = new Leafer({ view: canvas, ...VIEW, pixelRatio: 1, hittable: false, start: false });
  let pictures = 0;

  function move(item: UI, x: number, y: number): void {
    item.x = x;
    item.y = VIEW.height - y;
  }

  function place(item: UI, x: number, y: number): UI {
    item.around = 'center';
    move(item, x, y);
    leafer.add(item);
    return item;
  }

  return {
    canvas,
    texture(image) {
      const { url } = Resource.setImage(`leafer://${pictures++}.png`, image);
      return { url, width: image.width, height: image.height };
    },
    layer: () => leafer,
    show: () => leafer.start(),
    scroll: (_, x, y) => leafer.set({ x, y: -y }),
    add: (_, picture, x, y) => place(new Image(picture), x, y),
    move,
    turn: (item, degrees) => (item.rotation = degrees),
    scale: (item, scale) => (item.scale = scale),
    fade: (item, opacity) => (item.opacity = opacity),
    // Its types leave this mode out, but it hands the name straight to the canvas.
    glow: (item) => (item.blendMode = 'lighter' as UI['blendMode']),
    label: (_, text, x, y) => place(new Text({ text, ...LABEL, fill: LABEL.color }), x, y),
    setText: (label, text) => ((label as Text).text = text),
    // This leaves nothing changed, so leafer's own loop finds no work between the timed frames.
    render: () => leafer.renderer.render(),
  };
}
