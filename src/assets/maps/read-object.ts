// One object of an object layer, of a template, or of a tile's collision shapes.
import { invalidFile } from '../formats/limits.js';
import { GID_BITS } from './cells.js';
import { Entry } from './entry.js';
import type { ObjectData, TextData } from './map-data.js';
import { readDescription, readProperties } from './properties.js';
import type { Tile, TileTable } from './tile-table.js';

export interface Template {
  object: Entry;
  /** Added to the template's gid, to give the map's. */
  gidShift: number;
}

const SHAPES = ['text', 'polygon', 'polyline', 'ellipse', 'capsule', 'point'] as const;

export function readObject(own: Entry, tiles: TileTable | null, template?: Template): ObjectData {
  const entry = template ? new Entry('object', { ...template.object.fields, ...own.fields }) : own;
  const gid = entry.whole('gid', 0, 0, 2 ** 32 - 1);
  const tile = gid && tiles ? tileOf(entry, tiles, (gid & GID_BITS) + gidShift(own, template)) : null;
  const shapeOf = ({ fields }: Entry): (typeof SHAPES)[number] | undefined =>
    SHAPES.find((key) => fields[key]);
  const kind = tile ? 'tile' : (shapeOf(own) ?? shapeOf(entry) ?? 'rectangle');
  const { name, className, properties } = readDescription(entry, 'type');
  const corners =
    kind === 'polygon' || kind === 'polyline' ? entry.list(kind, `a point of ${entry.what}`) : [];
  return {
    id: entry.whole('id', 0),
    name,
    className: className || (tile?.className ?? ''),
    properties: { ...tile?.properties, ...(template && readProperties(template.object)), ...properties },
    kind,
    x: entry.number('x', 0),
    y: entry.number('y', 0),
    width: entry.number('width', 0) || (tile?.$width ?? 0),
    height: entry.number('height', 0) || (tile?.$height ?? 0),
    rotation: entry.number('rotation', 0),
    visible: entry.flag('visible', true),
    opacity: entry.number('opacity', 1, 0, 1),
    points: corners.map((point) => ({ x: point.number('x'), y: point.number('y') })),
    tile,
    flips: gid & ~GID_BITS,
    text: kind === 'text' ? readText(entry.child('text')) : null,
  };
}

function gidShift(own: Entry, template: Template | undefined): number {
  return template && !own.has('gid') ? template.gidShift : 0;
}

function tileOf(object: Entry, tiles: TileTable, gid: number): Tile {
  return tiles.get(gid) ?? invalidFile(`${object.what} has the gid ${gid}, which no tileset has.`);
}

function readText(entry: Entry): TextData {
  if (!entry.flag('kerning', true))
    invalidFile(`${entry.what} has kerning off, which is not supported. Turn it on.`);
  return {
    text: entry.text('text', ''),
    fontFamily: entry.text('fontfamily', ''),
    fontSize: entry.number('pixelsize', 16, 1, 10_000),
    color: entry.color('color') ?? '#000000',
    wraps: entry.flag('wrap'),
    bold: entry.flag('bold'),
    italic: entry.flag('italic'),
    underline: entry.flag('underline'),
    strikeout: entry.flag('strikeout'),
    align: entry.choice('halign', ['left', 'center', 'right']),
    verticalAlign: entry.choice('valign', ['top', 'center', 'bottom']),
  };
}
