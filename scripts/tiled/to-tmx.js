// Writes a map, a tileset or a template that is in the shape of Tiled's JSON as Tiled's XML.

const TAGS = { tilelayer: 'layer' };
/** Fields that XML holds in a child, or leaves out. */
const NOT_ATTRIBUTES = /^(image|imagewidth|imageheight|transparentcolor|encoding|compression|data)$/;

export function toTmx({ type, ...root }) {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element(type, root)}\n`;
}

function tag(name, fields, children = []) {
  const attributes = Object.entries(fields)
    .filter(([, value]) => value !== undefined && typeof value !== 'object')
    .map(([key, value]) => ` ${key}="${typeof value === 'boolean' ? Number(value) : value}"`);
  return `<${name}${attributes.join('')}${children.length > 0 ? `>\n${children.join('\n')}\n</${name}>` : '/>'}`;
}

function element(name, fields) {
  const { image, imagewidth: width, imageheight: height, transparentcolor, tileoffset, animation } = fields;
  const { layers = [], tilesets = [], tiles = [], objects = [], tileset, object } = fields;
  const children = [
    tileoffset && tag('tileoffset', tileoffset),
    image && tag('image', { source: image, trans: transparentcolor?.slice(1), width, height }),
    animation &&
      tag(
        'animation',
        {},
        animation.map((frame) => tag('frame', frame)),
      ),
    ...(tileset ? [tileset] : tilesets).map((each) => element('tileset', each)),
    ...tiles.map((each) => element('tile', each)),
    ...(object ? [object] : objects).map((each) => element('object', each)),
    ...layers.map(({ type, ...layer }) => element(TAGS[type] ?? type, layer)),
    name === 'layer' && dataOf(fields),
  ];
  const attributes = Object.entries(fields).filter(([key]) => !NOT_ATTRIBUTES.test(key));
  return tag(name, Object.fromEntries(attributes), children.filter(Boolean));
}

/** With no encoding, each cell is an element. */
function dataOf({ encoding, compression, data, chunks }) {
  const cells = (gids) => (encoding ? [String(gids)] : gids.map((gid) => tag('tile', { gid })));
  const children = chunks?.map(({ data: gids, ...box }) => tag('chunk', box, cells(gids))) ?? cells(data);
  return tag('data', { encoding, compression }, children);
}
