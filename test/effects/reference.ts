// The filters, written the slow and plain way. A picture is premultiplied floats from 0 to 1, and is clear beyond its
// edges. A filter is the name of its function and that function's argument.

const clamp = (value) => Math.min(Math.max(value, 0), 1);

function build({ width, height }, pixelAt) {
  const data = new Float64Array(width * height * 4);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) data.set(pixelAt(x, y), (y * width + x) * 4);
  return { width, height, data };
}

function read({ width, height, data }, x, y, channel) {
  return x >= 0 && y >= 0 && x < width && y < height ? data[(y * width + x) * 4 + channel] : 0;
}

const channels = (valueOf) => [valueOf(0), valueOf(1), valueOf(2), valueOf(3)];

function recolor(picture, change) {
  return build(picture, (x, y) => {
    const [r, g, b, a] = channels((channel) => read(picture, x, y, channel));
    if (!a) return [0, 0, 0, 0];
    const [red, green, blue, alpha = a] = change([r / a, g / a, b / a], a).map(clamp);
    return [red * alpha, green * alpha, blue * alpha, alpha];
  });
}

const dot = (row, color) => color.reduce((sum, value, i) => sum + value * row[i], 0);
const eachChannel = (picture, change) => recolor(picture, (color) => color.map(change));
const towards = (picture, rows, amount) =>
  recolor(picture, (color) => color.map((value, i) => value + (dot(rows[i], color) - value) * amount));

const LUMINANCE = [0.213, 0.715, 0.072];

/** Blurs along one axis, and moves by a number of pixels that need not be whole. */
function smear(picture, deviation, shift, [across, down]) {
  const reach = Math.ceil(deviation * 4);
  const bell = Array.from({ length: 2 * reach + 1 }, (_, i) =>
    deviation ? Math.exp(-((i - reach) ** 2) / (2 * deviation ** 2)) : 1,
  );
  const total = bell.reduce((sum, weight) => sum + weight);
  const part = shift - Math.floor(shift);
  const weights = [...bell, 0].map((weight, i) => (weight * (1 - part) + (bell[i - 1] ?? 0) * part) / total);
  return build(picture, (x, y) =>
    channels((channel) => {
      let sum = 0;
      for (let i = 0; i < weights.length; i++) {
        const back = i - reach + Math.floor(shift);
        sum += weights[i] * read(picture, x - back * across, y - back * down, channel);
      }
      return sum;
    }),
  );
}

const blur = (picture, deviation, { scaleX, scaleY }, x = 0, y = 0) =>
  smear(smear(picture, deviation * scaleX, x * scaleX, [1, 0]), deviation * scaleY, -y * scaleY, [0, 1]);

function over(picture, { r, g, b, a = 255 }, opacityAt) {
  return build(picture, (x, y) => {
    const share = (clamp(opacityAt(x, y)) * (1 - read(picture, x, y, 3)) * a) / 255;
    return channels((channel) => read(picture, x, y, channel) + ([r, g, b, 255][channel] / 255) * share);
  });
}

const FILTERS = {
  brightness: (picture, amount) => eachChannel(picture, (value) => value * amount),
  contrast: (picture, amount) => eachChannel(picture, (value) => (value - 0.5) * amount + 0.5),
  invert: (picture, amount) => eachChannel(picture, (value) => value + (1 - 2 * value) * clamp(amount)),
  grayscale: (picture, amount) => towards(picture, Array(3).fill([0.2126, 0.7152, 0.0722]), clamp(amount)),
  saturate: (picture, amount) => towards(picture, Array(3).fill(LUMINANCE), 1 - amount),
  sepia(picture, amount) {
    const rows = [
      [0.393, 0.769, 0.189],
      [0.349, 0.686, 0.168],
      [0.272, 0.534, 0.131],
    ];
    return towards(picture, rows, clamp(amount));
  },
  hueRotate(picture, degrees) {
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
    const rows = [
      [-0.213, -0.715, 0.928],
      [0.143, 0.14, -0.283],
      [-0.787, 0.715, 0.072],
    ];
    return recolor(picture, (color) => {
      const grey = dot(LUMINANCE, color);
      return color.map((value, i) => grey + cos * (value - grey) + sin * dot(rows[i], color));
    });
  },
  colorMatrix: (picture, matrix) =>
    recolor(picture, (color, alpha) => channels((row) => dot(matrix.slice(row * 5), [...color, alpha, 1]))),
  blur,
  dropShadow(picture, { x, y, blur: deviation, color }, space) {
    const shadow = blur(picture, deviation, space, x, y);
    return over(picture, color, (x, y) => read(shadow, x, y, 3));
  },
  glow(picture, { blur: deviation, color, strength = 2 }, space) {
    const halo = blur(picture, deviation, space);
    return over(picture, color, (x, y) => read(halo, x, y, 3) * strength);
  },
  outline(picture, { width, color }, { scaleX, scaleY }) {
    const [across, down] = [width * scaleX, width * scaleY];
    const brush = [];
    for (let y = -Math.ceil(down); y <= Math.ceil(down); y++)
      for (let x = -Math.ceil(across); x <= Math.ceil(across); x++)
        brush.push([x, y, 1 + (1 - Math.hypot(x / across, y / down)) * Math.min(across, down)]);
    return over(picture, color, (x, y) =>
      brush.reduce(
        (most, dab) => Math.max(most, Math.min(read(picture, x + dab[0], y + dab[1], 3), dab[2])),
        0,
      ),
    );
  },
  pixelate(picture, size, { scaleX, scaleY, originX, originY }) {
    // A pixel whose centre lies just on a line of the grid goes with the square before it.
    const cellAt = (x, y) =>
      `${Math.ceil((x + 0.5 - originX) / (size * scaleX))} ${Math.ceil((y + 0.5 - originY) / (size * scaleY))}`;
    const cells = new Map();
    const margin = Math.ceil(size * Math.max(scaleX, scaleY));
    for (let y = -margin; y < picture.height + margin; y++) {
      for (let x = -margin; x < picture.width + margin; x++) {
        const { sum = [0, 0, 0, 0], count = 0 } = cells.get(cellAt(x, y)) ?? {};
        cells.set(cellAt(x, y), { sum: channels((i) => sum[i] + read(picture, x, y, i)), count: count + 1 });
      }
    }
    return build(picture, (x, y) => {
      const { sum, count } = cells.get(cellAt(x, y));
      return sum.map((value) => value / count);
    });
  },
};

/** From an ImageData. */
export function premultiplied({ width, height, data }) {
  const floats = new Float64Array(data.length);
  for (let i = 0; i < data.length; i++) floats[i] = (data[i] / 255) * (i % 4 === 3 ? 1 : data[i | 3] / 255);
  return { width, height, data: floats };
}

/** `space` has the node's scale in pixels along each axis, and where its origin lies among them. */
export function applyFilters(picture, filters, space) {
  return filters.reduce((result, [name, argument]) => FILTERS[name](result, argument, space), picture);
}

/** In 255ths: the mean over pixels that either paints, and how many pixels differ by more than the tolerance. */
export function difference(one, other, tolerance) {
  let [sum, painted, outliers, most] = [0, 0, 0, 0];
  for (let at = 0; at < one.data.length; at += 4) {
    let worst = 0;
    for (let i = at; i < at + 4; i++) {
      const gap = Math.abs(one.data[i] - other.data[i]) * 255;
      worst = Math.max(worst, gap);
      sum += gap / 4;
    }
    if (one.data[at + 3] > 0.004 || other.data[at + 3] > 0.004) painted++;
    if (worst > tolerance) outliers++;
    most = Math.max(most, worst);
  }
  return { mean: sum / (painted || 1), outliers, most };
}
