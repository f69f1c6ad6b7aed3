// What a game says about a map's tiles after loading it: which are solid, and which lie flat.
import { GID_BITS } from '../assets/maps/cells.js';
import type { Tile, TileTable } from '../assets/maps/tile-table.js';
import { fail, reject, show, wholeNumber, type Subject } from '../checks.js';
import type { TileTest } from './layer-painter.js';

/** Picks tiles, for `setSolid` and `setFlat`. A tile must match all that is given. */
export interface TileFilter {
  /** Its gid, or any of several. */
  gid?: number | readonly number[];
  /** Its class. */
  className?: string;
  /** The name of a custom property that it has, and that is not false, 0 or empty. */
  property?: string;
}

export const FILTER_KEYS = ['gid', 'className', 'property'];

/** The local z of what lies flat: under anything that a game sorts with it. */
export const FLAT_Z = -(2 ** 30);

/** One yes or no for each kind of tile. The latest rule that matches decides. */
export class TileMarks {
  private readonly rules: { matches: TileTest; value: boolean }[] = [];
  private readonly known = new Map<Tile, boolean | null>();

  get isEmpty(): boolean {
    return this.rules.length === 0;
  }

  add(matches: TileTest, value: boolean): void {
    this.rules.push({ matches, value });
    this.known.clear();
  }

  /** Undefined if no rule matches. */
  of(tile: Tile): boolean | undefined {
    const known = this.known.get(tile);
    return (known === undefined ? this.decide(tile) : known) ?? undefined;
  }

  private decide(tile: Tile): boolean | null {
    const value = this.rules.findLast(({ matches }) => matches(tile))?.value ?? null;
    this.known.set(tile, value);
    return value;
  }
}

/** Throws for a gid, class or property that no tile has, since a misspelling would otherwise pass without a word. */
export function testFor(
  subject: Subject,
  tiles: TileTable,
  { gid, className, property }: TileFilter,
): TileTest {
  const gids =
    gid === undefined
      ? undefined
      : new Set([gid].flat().map((each) => tileWithGid(subject, tiles, each).gid));
  const notes = tiles.sets.flatMap(({ tileset }) => [...tileset.notes.values()]);
  const classes = notes.map((note) => note.className).filter(Boolean);
  const properties = notes.flatMap((note) => Object.keys(note.properties));
  if (className !== undefined && !classes.includes(className))
    missing(subject, 'tile of the class', className, classes);
  if (property !== undefined && !properties.includes(property))
    missing(subject, 'tile with the property', property, properties);
  return (tile) =>
    (!gids || gids.has(tile.gid)) &&
    (className === undefined || tile.className === className) &&
    (property === undefined || Boolean(tile.properties[property]));
}

export function checkMark(subject: Subject, value: boolean): boolean {
  return typeof value === 'boolean' ? value : reject(subject, 'the second argument', 'true or false', value);
}

export function tileWithGid(subject: Subject, tiles: TileTable, gid: number): Tile {
  const plain = wholeNumber(subject, 'the gid', gid) & GID_BITS;
  return tiles.get(plain) ?? fail('INVALID_ARGUMENT', subject, `no tile has the gid ${plain}.`);
}

export function missing(subject: Subject, what: string, wanted: unknown, known: string[]): never {
  const names = [...new Set(known)].filter(Boolean);
  const list = names.slice(0, 20).map(show).join(', ') + (names.length > 20 ? ', …' : '');
  fail('INVALID_ARGUMENT', subject, `it has no ${what} ${show(wanted)}.${list && ` It has ${list}.`}`);
}
