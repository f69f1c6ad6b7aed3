// Draws a map as tmxrasterizer would, and measures how far that is from tmxrasterizer's own picture.
import { createCanvas } from '@napi-rs/canvas';

/** Of a channel, in 255. Two renderers round each translucent layer differently. */
const TOLERANCE = 6;

/** `margin` is the room around the map, and `seconds` the time that its animations have run. */
export function drawMap({ Stage, TileMap }, data, { margin = 0, seconds = 0, ...options } = {}) {
  const map = new TileMap(data, { parallax: false });
  const { width, height } = map.getContentSize();
  const canvas = createCanvas(1, 1);
  const size = { width: Math.ceil(width) + margin * 2, height: Math.ceil(height) + margin * 2 };
  const stage = new Stage({ canvas, ...size, pixelRatio: 1, pixelArt: true, ...options });
  stage.root.addChild(map).setPosition(margin, size.height - height - margin);
  stage.step(seconds);
  const picture = copyOf(canvas);
  stage.dispose();
  return picture;
}

/** Of the pixels that either picture paints, the share that differ. It is 1 if their sizes differ. */
export function shareThatDiffers(first, second) {
  if (first.width !== second.width || first.height !== second.height) return 1;
  const [a, b] = [first, second].map(
    (picture) => copyOf(picture).getContext('2d').getImageData(0, 0, first.width, first.height).data,
  );
  let painted = 0;
  let different = 0;
  for (let i = 0; i < a.length; i += 4) {
    if (a[i + 3] === 0 && b[i + 3] === 0) continue;
    let gap = Math.abs(a[i + 3] - b[i + 3]);
    for (let at = i; at < i + 3; at++)
      gap = Math.max(gap, Math.abs(a[at] * a[i + 3] - b[at] * b[i + 3]) / 255);
    painted++;
    if (gap > TOLERANCE) different++;
  }
  return different / painted;
}

function copyOf(picture) {
  const canvas = createCanvas(picture.width, picture.height);
  canvas.getContext('2d').drawImage(picture, 0, 0);
  return canvas;
}
