// The kept pictures of cached nodes. A picture is drawn at its size and angle on screen, so it is as sharp as the
// subtree itself. A large one is kept in tiles, and only those that come into view are drawn.
import * as layout from '../../assembly/layout.js';
import { heap } from '../core/instance.js';
import * as records from '../core/records.js';
import type { Backend, Frame } from '../draw/backend.js';
import { copyBox, cutBox, mapBox, newBox, newPoint, roundOut } from '../draw/boxes.js';
import { Picture } from '../draw/picture.js';
import { Placement, RGB } from '../draw/placement.js';
import { snapStart } from '../draw/snap.js';
import { nextStamp, NO_STAMP } from '../draw/stamp.js';
import type { NodeHandle } from '../scene/handle.js';
import { nodes, paints } from '../scene/occupants.js';
import { hasChanged, type Easel } from '../paint/kind.js';
import { placeOver, roomFor, type KeptLayer, type Layers } from '../paint/layers.js';
import { PIECE as TILE, PIECES_A_ROW } from '../paint/mending.js';
import { shelfOf, type Shelf } from '../paint/pixel-cache.js';
import { closeSubtree, measureSubtree, openSubtree } from './subtrees.js';

/** In pixels. */
const LARGEST_UNTILED = 512;
/** Tiles would show seams if they were turned, so a picture that may go on turning is one piece up to this size. */
const LARGEST_TURNED = 2048;
/** Bounds are cut to this many pixels around the origin, so that sums of them stay exact to the pixel. */
export const EVERYWHERE = { x: -(2 ** 40), y: -(2 ** 40), width: 2 ** 41, height: 2 ** 41 };
/** In pixels. A picture that moves further than this at once may have new neighbours. */
const JUMP = 32;
/** How many records either side of a cached node's are looked through for a neighbour. */
const NEARBY = 64 * records.RECORD_WORDS;
/** The relative error of a record's f32s, with room to spare. */
const NOISE = 1e-6;

/** One state of a node's picture. It has pixels of its own, with the node's origin inside the pixel at (0, 0). */
export class KeptPicture {
  readonly shelf: Shelf = shelfOf(this);
  /** What it was drawn for. The matrix takes the node's space to the picture's pixels. */
  readonly drawn = new Placement();
  /** The pixels that it can have. */
  readonly box = newBox();
  /** Where its origin was last put, in device pixels. */
  readonly shift = newPoint();
  id = -1;
  tiled = false;
  /** A stamp from when this state began. */
  version = 0;
  /**
   * The ids of nodes inside that can change without the core's knowing, one for each texture or content, under its
   * stamp. Being ids, they keep nothing alive.
   */
  readonly watched = new Map<number, number>();
  // Working space. Each picture has its own, because painting a tile may paint a cached node inside it.
  readonly at = new Placement();
  readonly tile = newBox();
  readonly view = newBox();
}

export class CachedGroups {
  readonly backend: Backend;
  readonly frame: Frame;
  readonly layers: Layers;
  readonly chores: Easel['chores'];
  readonly paintRecords: (record: number, end: number) => void;
  private readonly pictures = new WeakMap<NodeHandle, KeptPicture>();
  private readonly box = newBox();
  private readonly otherBox = newBox();
  /** Where a picture's origin is to lie within its pixel. */
  private readonly phase = newPoint();

  constructor(
    { backend, frame, layers, chores }: Easel,
    paintRecords: (record: number, end: number) => void,
  ) {
    this.frame = frame;
    this.backend = backend;
    this.layers = layers;
    this.chores = chores;
    this.paintRecords = paintRecords;
  }

  /** Whether a texture or a live vector in the node's picture has changed since it was drawn. */
  isOutOfDate(node: NodeHandle): boolean {
    const picture = this.pictures.get(node);
    if (!picture) return false;
    for (const id of picture.watched.values()) {
      const content = paints[id];
      if (content && hasChanged(content, picture.version)) return true;
    }
    return false;
  }

  pictureOf(node: NodeHandle): KeptPicture {
    let picture = this.pictures.get(node);
    if (!picture) this.pictures.set(node, (picture = new KeptPicture()));
    return picture;
  }

  /** Paints the node of a record, which lies in the list from `first` to `end`. */
  paint(node: NodeHandle, placement: Placement, record: number, first: number, end: number): void {
    const id = records.idOf(record);
    const effect = node.$belongings?.effect;
    if (effect) return effect.paint(placement, this);
    const picture = this.pictureOf(node);
    const { drawn, box, shift } = picture;
    const at = picture.at.copy(placement);
    const isCurrent =
      picture.id === id &&
      drawn.stamp === at.stamp &&
      !((drawn.color ^ at.color) & RGB) &&
      drawn.pixelArt === at.pixelArt &&
      !this.isOutOfDate(node);

    if (!isCurrent || !hasSameAxes(drawn, at)) {
      // A picture that was drawn turned would stay blurred once the node came to rest upright.
      const canTurn = isCurrent && !picture.tiled && (drawn.upright || !at.upright);
      if (canTurn && hasSameShape(drawn, at)) return this.paintTurned(node, picture);
      picture.id = id;
      this.findPhase(at, record, first, end);
      this.restart(node, picture);
    } else if (Math.abs(at.tx - shift.x) + Math.abs(at.ty - shift.y) > JUMP) {
      const { phase } = this;
      const hasNeighbour = this.findPhase(at, record, first, end);
      if (hasNeighbour && (isApart(phase.x, drawn.tx) || isApart(phase.y, drawn.ty)))
        this.restart(node, picture);
    }
    // It moves by whole pixels, which keeps it sharp and makes drawing it a plain copy.
    const shiftX = (shift.x = snapStart(at.tx - drawn.tx));
    const shiftY = (shift.y = snapStart(at.ty - drawn.ty));
    const { view, tile } = picture;
    copyBox(view, at.area);
    view.x -= shiftX;
    view.y -= shiftY;
    if (!cutBox(view, box)) return;
    if (!picture.tiled) {
      copyBox(tile, box);
      return this.paintTile(node, picture, 0, shiftX, shiftY);
    }
    for (let row = Math.floor(view.y / TILE); row * TILE < view.y + view.height; row++) {
      for (let column = Math.floor(view.x / TILE); column * TILE < view.x + view.width; column++) {
        tile.x = column * TILE;
        tile.y = row * TILE;
        tile.width = tile.height = TILE;
        cutBox(tile, box);
        this.paintTile(node, picture, row * PIECES_A_ROW + column, shiftX, shiftY);
      }
    }
  }

  /**
   * Sets `phase`. A kept picture lies up to half a pixel from its true place, so one that touches another is drawn
   * with the same error. The two then move in step, and no gap opens between them. Says whether there is such another.
   */
  private findPhase(at: Placement, record: number, first: number, end: number): boolean {
    const { phase, box, otherBox } = this;
    let neighbour: Placement | undefined;
    phase.x = at.tx;
    phase.y = at.ty;
    roundOut(records.readBox(record, box), 1);
    end = Math.min(end, record + NEARBY);
    for (
      let other = Math.max(first, record - NEARBY);
      other < end && !neighbour;
      other += records.RECORD_WORDS
    ) {
      if (other === record || !(records.stateOf(other) & layout.OP_CACHED)) continue;
      const node = nodes[records.idOf(other)];
      const drawn = node && this.pictures.get(node)?.drawn;
      if (!drawn || !hasSameAxes(drawn, at) || !cutBox(records.readBox(other, otherBox), box)) continue;
      neighbour = drawn;
      phase.x -= heap.f32[other + records.TX]! - drawn.tx;
      phase.y -= heap.f32[other + records.TY]! - drawn.ty;
    }
    phase.x = fractionOf(phase.x);
    phase.y = fractionOf(phase.y);
    return neighbour !== undefined;
  }

  /** Starts the picture afresh for the present placement. Its tiles are drawn as they are needed. */
  private restart(node: NodeHandle, picture: KeptPicture): void {
    const { drawn, box } = picture;
    drawn.copy(picture.at);
    drawn.tx = this.phase.x;
    drawn.ty = this.phase.y;
    picture.version = nextStamp();
    picture.watched.clear();
    const isEmpty = !measureSubtree(node.$at, this.box);
    if (isEmpty || !cutBox(roundOut(mapBox(box, drawn, this.box), 2), EVERYWHERE)) box.width = box.height = 0;
    picture.tiled = Math.max(box.width, box.height) > (drawn.upright ? LARGEST_UNTILED : LARGEST_TURNED);
  }

  private paintTile(
    node: NodeHandle,
    picture: KeptPicture,
    key: number,
    shiftX: number,
    shiftY: number,
  ): void {
    const kept = this.layerFor(node, picture, key);
    if (!kept) return;
    const { at } = picture;
    placeOver(at, picture.tile);
    at.tx += shiftX;
    at.ty += shiftY;
    this.backend.drawLayer(kept.layer, at);
  }

  private paintTurned(node: NodeHandle, picture: KeptPicture): void {
    const { box, at } = picture;
    copyBox(picture.tile, box);
    const kept = box.width > 0 && this.layerFor(node, picture, 0);
    if (!kept) return;
    placeTurned(picture);
    this.backend.drawLayer(kept.layer, at);
  }

  /** The pixels of `picture.tile`, drawn now unless they were kept. Undefined if it is empty. */
  private layerFor(node: NodeHandle, picture: KeptPicture, key: number): KeptLayer | undefined {
    const { layers, box: area } = this;
    const { shelf, tile, drawn } = picture;
    let kept = layers.find(shelf, key);
    if (kept?.version === picture.version) return kept;
    // A CanvasNode in an earlier tile may have destroyed it.
    if (!node.$at) return undefined;
    openSubtree(node.$at, drawn, tile, drawn.color & RGB);
    try {
      const first = records.firstRecord();
      const end = records.endOfRecords();
      if (first === end) return undefined;
      const width = picture.tiled ? TILE : roomFor(tile.width);
      const height = picture.tiled ? TILE : roomFor(tile.height);
      kept = layers.keep(shelf, key, width, height);
      copyBox(area, tile);
      area.x = area.y = 0;
      layers.push(kept.layer, area);
      this.paintRecords(first, end);
      layers.pop(0);
      this.watch(picture.watched, first, end);
      kept.version = this.frame.isSpoilt ? NO_STAMP : picture.version;
      return kept;
    } finally {
      closeSubtree();
    }
  }

  /** Notes which of some records can change without the core's knowing. */
  watch(watched: Map<number, number>, record: number, end: number): void {
    for (; record < end; record += records.RECORD_WORDS) {
      const id = records.idOf(record);
      const content = paints[id];
      if (records.stateOf(record) & layout.OP_CACHED) {
        const inner = nodes[id] && this.pictures.get(nodes[id]);
        for (const [stamp, innerId] of inner?.watched ?? []) watched.set(stamp, innerId);
      } else if (content instanceof Picture) {
        watched.set(content.texture.$revision, id);
      } else if (content?.live || content?.textures) {
        watched.set(records.stampOf(record), id);
      }
    }
  }
}

/** Makes `at` take the pixels of `tile` back to the node's space, and on to the device's pixels. */
export function placeTurned({ drawn, tile, at }: KeptPicture): void {
  const { a, b, c, d } = at;
  const determinant = drawn.a * drawn.d - drawn.b * drawn.c;
  at.a = (a * drawn.d - c * drawn.b) / determinant;
  at.b = (b * drawn.d - d * drawn.b) / determinant;
  at.c = (c * drawn.a - a * drawn.c) / determinant;
  at.d = (d * drawn.a - b * drawn.c) / determinant;
  at.tx += at.a * (tile.x - drawn.tx) + at.c * (tile.y - drawn.ty);
  at.ty += at.b * (tile.x - drawn.tx) + at.d * (tile.y - drawn.ty);
  at.width = tile.width;
  at.height = tile.height;
}

/** What is a whole number but for the error of f32s counts as one, so that the picture stays sharp. */
export function fractionOf(place: number): number {
  return isApart(place, 0) ? place - Math.floor(place) : 0;
}

/** Whether two places lie differently within their pixels. */
function isApart(one: number, other: number): boolean {
  return Math.abs(one - other - Math.round(one - other)) > 1e-3;
}

export function hasSameAxes(one: Placement, other: Placement): boolean {
  return one.a === other.a && one.b === other.b && one.c === other.c && one.d === other.d;
}

/** Whether the matrices differ only by a turn or a mirroring: their axes keep their lengths and the angle between. */
export function hasSameShape(one: Placement, other: Placement): boolean {
  const across = one.a * one.a + one.b * one.b;
  const up = one.c * one.c + one.d * one.d;
  const difference =
    Math.abs(across - other.a * other.a - other.b * other.b) +
    Math.abs(up - other.c * other.c - other.d * other.d) +
    Math.abs(one.a * one.c + one.b * one.d - other.a * other.c - other.b * other.d);
  return difference < (across + up) * NOISE;
}
