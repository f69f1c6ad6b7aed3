// The parts of a tile layer that is made from an array, with no file.
import { Cells, FURTHEST_CELL, GID_BITS } from '../assets/maps/cells.js';
import { ORIENTATIONS, type MapOrientation } from '../assets/maps/map-data.js';
import { NO_PROPERTIES, TileTable, type TileNotes } from '../assets/maps/tile-table.js';
import type { Atlas } from '../assets/atlas.js';
import { isFrame, type SpriteFrame } from '../assets/sprite-frame.js';
import { fail, notNegative, positive, reject, type Subject } from '../checks.js';
import { checkKeys } from '../option-keys.js';
import { Grid } from './grid.js';
import type { MapParts } from './layer-painter.js';
import { TileClock } from './tile-clock.js';

/** For a {@link TileLayer} with no file. */
export interface TileLayerOptions {
  /** The pictures, in order: an atlas, as from `gridAtlas`, or a list of frames. The first has the gid 1. */
  tiles: Atlas | readonly SpriteFrame[];
  /** Rows of gids, from the top, all of one length. 0 is an empty cell. They are copied. */
  cells: readonly ArrayLike<number>[];
  /** The gids that stop `moveBox`. Each has its picture's box as its collision shape. */
  solid?: readonly number[];
  /** The width of a cell. That of the first picture by default. */
  tileWidth?: number;
  /** The height of a cell. That of the first picture by default. */
  tileHeight?: number;
  /** `'orthogonal'` by default. */
  orientation?: MapOrientation;
  /** On a staggered or hexagonal grid: `'y'`, the default, shifts rows, and `'x'` columns. */
  staggerAxis?: 'x' | 'y';
  /** Which of them are shifted. `'odd'` by default. */
  staggerIndex?: 'odd' | 'even';
  /** The length of a hexagon's two sides that lie along the staggered axis. Half the cell by default. */
  hexSideLength?: number;
}

export interface LayerSource extends MapParts {
  cells: Cells;
}

const SUBJECT = 'new TileLayer';
const KEYS = 'tiles cells solid tileWidth tileHeight orientation staggerAxis staggerIndex hexSideLength';

export function sourceFromArray(options: TileLayerOptions): LayerSource {
  const { cells: rows } = checkKeys(SUBJECT, 'the options', options, KEYS.split(' '));
  const frames = framesOf(options.tiles);
  const tiles = tableOf(frames, notesOfSolids(frames, options.solid));
  const columns = Array.isArray(rows) ? rows[0]?.length : undefined;
  if (!columns || Math.max(columns, rows.length) > FURTHEST_CELL)
    reject(SUBJECT, 'cells', `an array of rows of gids, from 1 to ${FURTHEST_CELL} each way`, rows);

  const cells = new Cells();
  const gids = new Int32Array(columns);
  for (const [index, row] of rows.entries()) {
    if (row?.length !== columns)
      fail('INVALID_ARGUMENT', SUBJECT, `row ${index} must have ${columns} cells, as the first has.`);
    for (let i = 0; i < columns; i++) gids[i] = checkGid(SUBJECT, tiles, row[i]);
    cells.setRow(0, index, gids);
  }

  const orientation = choose('orientation', options.orientation, ORIENTATIONS);
  const staggerAxis = choose('staggerAxis', options.staggerAxis, ['y', 'x']);
  const tileWidth = positive(SUBJECT, 'tileWidth', options.tileWidth ?? frames[0].width);
  const tileHeight = positive(SUBJECT, 'tileHeight', options.tileHeight ?? frames[0].height);
  const { hexSideLength = Math.round((staggerAxis === 'x' ? tileWidth : tileHeight) / 4) * 2 } = options;
  if (orientation !== 'orthogonal' && Math.min(tileWidth, tileHeight) < 2)
    fail('INVALID_ARGUMENT', SUBJECT, `${orientation} cells must be at least 2 by 2.`);
  const grid = new Grid({
    orientation,
    tileWidth,
    tileHeight,
    area: { x: 0, y: 0, width: columns, height: rows.length },
    infinite: false,
    savedRows: rows.length,
    drawsLeftward: false,
    drawsUpward: false,
    staggerAxis,
    staggerIndex: choose('staggerIndex', options.staggerIndex, ['odd', 'even']),
    hexSideLength: orientation === 'hexagonal' ? notNegative(SUBJECT, 'hexSideLength', hexSideLength) : 0,
  });
  return { grid, tiles, cells, clock: new TileClock() };
}

/** Returns it as cells hold it. It may carry Tiled's flip bits. */
export function checkGid(subject: Subject, tiles: TileTable, gid: unknown): number {
  if (gid === 0) return 0;
  if (typeof gid === 'number' && gid >>> 0 === gid && tiles.get(gid & GID_BITS)) return gid | 0;
  reject(subject, 'a gid', "0 for no tile, or that of one of the layer's tiles, which count from 1", gid);
}

function framesOf(tiles: TileLayerOptions['tiles']): SpriteFrame[] {
  const atlas = tiles as Partial<Atlas> | undefined;
  const frames: unknown = atlas?.frameNames?.map((name) => atlas.getFrame!(name)) ?? tiles;
  if (Array.isArray(frames) && frames.length > 0 && frames.every(isFrame)) return [...frames];
  reject(SUBJECT, 'tiles', 'an atlas, or an array of frames', tiles);
}

function notesOfSolids(frames: SpriteFrame[], gids: readonly number[] = []): Map<number, TileNotes> {
  if (!Array.isArray(gids)) reject(SUBJECT, 'solid', 'an array of gids', gids);
  const notes = new Map<number, TileNotes>();
  for (const gid of gids as number[]) {
    const { width, height } =
      (Number.isInteger(gid) ? frames[gid - 1] : undefined) ??
      reject(SUBJECT, 'each solid gid', `from 1 to ${frames.length}`, gid);
    const plain = { className: '', properties: NO_PROPERTIES };
    const box = {
      ...plain,
      kind: 'rectangle',
      name: '',
      x: 0,
      y: 0,
      width,
      height,
      rotation: 0,
      points: [],
    } as const;
    notes.set(gid - 1, { ...plain, shapes: [box], animation: null });
  }
  return notes;
}

function tableOf(frames: SpriteFrame[], notes: Map<number, TileNotes>): TileTable {
  const table = new TileTable();
  table.add({
    name: '',
    properties: NO_PROPERTIES,
    idCount: frames.length,
    offset: { x: 0, y: 0 },
    objectAnchor: null,
    fillsCell: false,
    keepsAspect: false,
    shapeGrid: null,
    notes,
    frameOf: (id) => frames[id],
  });
  return table;
}

/** The first choice is the default. */
function choose<T extends string>(what: string, value: T | undefined, choices: readonly T[]): T {
  if (value === undefined || choices.includes(value)) return value ?? choices[0];
  reject(SUBJECT, what, `one of ${choices.join(', ')}`, value);
}
