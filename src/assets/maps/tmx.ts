// Turns Tiled's XML into the shape of its JSON, so that one reader serves both. Numbers stay as text.
import { invalidFile } from '../formats/limits.js';
import type { XmlElement } from '../formats/xml.js';

type Json = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

/** For the root of a map, a tileset or a template. */
export function fromXml(root: XmlElement): Json {
  return { ...convert(root), type: root.name };
}

function convert(element: XmlElement): Json {
  const json: Json = { ...element.attributes };
  const lists: Record<string, Json[]> = {};
  const add = (key: string, value: Json): number => (lists[key] ??= []).push(value);

  for (const child of element.children) {
    const { name, attributes, children, text } = child;
    const type = LAYER_TYPES.get(name);
    if (element.name === 'template' || (element.name === 'tile' && type)) json[name] = convert(child);
    else if (type) add('layers', { ...convert(child), type });
    else if (name === 'tileset' || name === 'tile' || name === 'object') add(`${name}s`, convert(child));
    else if (name === 'properties') json.properties = children.map(convertProperty);
    else if (name === 'animation') json.animation = children.map((frame) => frame.attributes);
    else if (name === 'tileoffset' || name === 'grid') json[name] = attributes;
    else if (name === 'ellipse' || name === 'point' || name === 'capsule') json[name] = true;
    else if (name === 'polygon' || name === 'polyline') json[name] = convertPoints(attributes.points ?? '');
    else if (name === 'text') json.text = { ...attributes, text };
    else if (name === 'image') Object.assign(json, convertImage(child));
    else if (name === 'data') Object.assign(json, convertData(child));
  }
  return { ...json, ...lists };
}

function convertProperty(element: XmlElement): Json {
  const { attributes, children, text } = element;
  if (attributes.type === 'class') return convert(element);
  if (attributes.type === 'list') return { ...attributes, value: children.map(convertProperty) };
  return { type: 'string', value: text || undefined, ...attributes };
}

function convertPoints(points: string): Json[] {
  return (points.match(/\S+/g) ?? []).map((pair) => {
    const [x, ...y] = pair.split(',');
    return { x, y: y.join() };
  });
}

function convertImage({ attributes, children }: XmlElement): Json {
  const embedded = children.find(({ name }) => name === 'data')?.text.replace(/\s/g, '');
  return {
    image: embedded ? `data:;base64,${embedded}` : attributes.source,
    imagewidth: attributes.width,
    transparentcolor: attributes.trans,
  };
}

function convertData(data: XmlElement): Json {
  const { encoding, compression } = data.attributes;
  const cellsOf = ({ children, text }: XmlElement): unknown => {
    if (encoding) return text;
    if (children.length === 0 && text.trim()) invalidFile('a layer has data, but names no encoding.');
    return children.map(({ attributes }) => Number(attributes.gid ?? 0));
  };
  const chunks = data.children.filter(({ name }) => name === 'chunk');
  if (chunks.length === 0) return { encoding, compression, data: cellsOf(data) };
  return {
    encoding,
    compression,
    chunks: chunks.map((chunk) => ({ ...chunk.attributes, data: cellsOf(chunk) })),
  };
}
