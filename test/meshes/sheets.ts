// Geometry and pictures for the tests of meshes.
import { Texture } from 'zelkova2d';

export const geometry = (positions, uvs, indices, colors = undefined) => ({
  positions: new Float32Array(positions),
  uvs: new Float32Array(uvs),
  indices: new Uint16Array(indices),
  colors: colors && new Uint8Array(colors),
});

/** A whole picture, upright, with its bottom left at the origin. */
export const sheet = (width, height) =>
  geometry([0, 0, width, 0, 0, height, width, height], [0, 1, 1, 1, 0, 0, 1, 0], [0, 1, 2, 2, 1, 3]);

/**
 * A square from -1 to 1, cut up at random by splitting triangles and edges, with the triangles turning either way.
 * New corners lie halfway or so, and so often right on the centres of pixels.
 */
export function triangulation(random, cuts) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const points = [-1, 1].flatMap((y) => [-1, 1].map((x) => [x, y]));
  let triangles = [
    [0, 1, 2],
    [2, 1, 3],
  ];
  for (let i = 0; i < cuts; i++) {
    const chosen = pick(triangles);
    const [a, b, c] = [...chosen, ...chosen].slice(pick([0, 1, 2]));
    const isInside = random() < 0.3;
    const mean = (axis) => (points[a][axis] + points[b][axis]) / 2;
    const added =
      points.push([0, 1].map((axis) => (isInside ? (mean(axis) + points[c][axis]) / 2 : mean(axis)))) - 1;
    triangles = triangles.flatMap((old) => {
      const replaced = isInside
        ? old === chosen
          ? old
          : []
        : old.includes(a) && old.includes(b)
          ? [a, b]
          : [];
      return replaced.length ? replaced.map((gone) => old.map((at) => (at === gone ? added : at))) : [old];
    });
  }
  const corners = triangles.flatMap((each) => (random() < 0.5 ? each : each.toReversed()));
  const uvs = points.flat().map((value) => (value + 1) / 2);
  return geometry(points.flat(), uvs, corners);
}

export function painted(createCanvas, width, height, paint, options = undefined) {
  const context = createCanvas(width, height).getContext('2d');
  paint(context);
  return Texture.from(context.canvas, options);
}

export function plain(createCanvas, color, width = 4, height = 4) {
  return painted(createCanvas, width, height, (context) => {
    context.fillStyle = color;
    context.fillRect(0, 0, width, height);
  });
}

/** Every texel differs, and most are translucent. */
export function noise(createCanvas, random, width, height, options = undefined) {
  const paint = (context) => {
    const image = context.createImageData(width, height);
    image.data.set(image.data.map((_, i) => (i % 4 === 3 ? 64 + random() * 250 : random() * 255)));
    context.putImageData(image, 0, 0);
  };
  return painted(createCanvas, width, height, paint, options);
}
