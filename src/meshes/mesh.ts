import type { SpriteFrame } from '../assets/sprite-frame.js';
import type { Texture } from '../assets/texture.js';
import { fail, finite, reject, type Subject } from '../checks.js';
import { addressOf } from '../core/parking.js';
import type { Rect } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { Node } from '../scene/node.js';
import { Sheet } from './figure.js';

/** Of vertices, and again of triangles. */
const MOST = 1 << 20;

/** The triangles of a {@link Mesh}. It keeps the arrays themselves, not copies. */
export interface MeshGeometry {
  /** X and y for each vertex, in the node's space. */
  readonly positions: Float32Array;
  /** Where each vertex lies in the picture: two numbers from 0 to 1, across and down from its top left. */
  readonly uvs: Float32Array;
  /** Three vertices for each triangle, turning either way. Later triangles cover earlier ones. */
  readonly indices: Uint8Array | Uint16Array | Uint32Array;
  /** Red, green, blue and opacity for each vertex, which multiply the picture. */
  readonly colors?: Uint8Array | Uint8ClampedArray | null;
}

/**
 * A picture stretched over triangles. It is hit where they are, and they do not change its content size.
 * Call {@link invalidate} after writing to its arrays.
 */
export class Mesh extends Node {
  /** @internal */
  readonly $hitShape: Sheet;

  /** Throws if the arrays do not agree, or hold a number that is not finite or an index with no vertex. */
  constructor(picture: SpriteFrame | Texture, geometry: MeshGeometry) {
    const sheet = new Sheet();
    sheet.use('new Mesh', picture);
    useGeometry('new Mesh', sheet, geometry);
    super();
    (this.$hitShape = sheet).takeHits(this);
    sheet.measure();
    sheet.showOn(this);
  }

  /** See {@link MeshGeometry.positions}. */
  get positions(): Float32Array {
    return this.$hitShape.part.positions as Float32Array;
  }

  /** See {@link MeshGeometry.uvs}. */
  get uvs(): Float32Array {
    return this.$hitShape.part.uvs as Float32Array;
  }

  /** See {@link MeshGeometry.indices}. */
  get indices(): Uint8Array | Uint16Array | Uint32Array {
    return this.$hitShape.part.indices as Uint16Array;
  }

  /** See {@link MeshGeometry.colors}. */
  get colors(): Uint8Array | Uint8ClampedArray | null {
    return this.$hitShape.part.colors as Uint8Array | null;
  }

  /** What it shows. A frame shows as it was drawn, however it was trimmed or rotated for packing. */
  get picture(): SpriteFrame | Texture {
    return this.$hitShape.source;
  }

  set picture(value: SpriteFrame | Texture) {
    addressOf(this);
    this.$hitShape.use(this, value);
    this.$hitShape.showOn(this);
  }

  /** Replaces all its arrays, as when the number of vertices changes. */
  setGeometry(geometry: MeshGeometry): void {
    addressOf(this);
    useGeometry(this, this.$hitShape, geometry);
    this.$hitShape.measure();
    this.$hitShape.showOn(this);
  }

  /** Says that its arrays have been written to. It checks them as the constructor does, at the cost of one pass. */
  invalidate(): void {
    checkNumbers(this, this);
    this.$hitShape.measure();
    this.$hitShape.showOn(this);
  }

  /** The least box around the vertices, in the node's own space. Null if there are no triangles. */
  getDrawnBounds(): Rect | null {
    return this.$hitShape.drawnBounds();
  }
}

function useGeometry(subject: Subject, { part }: Sheet, geometry: MeshGeometry): void {
  const keys = ['positions', 'uvs', 'indices', 'colors'];
  const { positions, uvs, indices, colors = null } = checkKeys(subject, 'the geometry', geometry, keys);
  checkType(subject, 'positions', positions, ['Float32Array']);
  checkType(subject, 'uvs', uvs, ['Float32Array']);
  checkType(subject, 'indices', indices, ['Uint8Array', 'Uint16Array', 'Uint32Array']);
  if (colors !== null) checkType(subject, 'colors', colors, ['Uint8Array', 'Uint8ClampedArray']);

  const vertexCount = positions.length / 2;
  const refuse = (problem: string): never => fail('INVALID_ARGUMENT', subject, problem);
  if (vertexCount % 1) refuse(`positions has ${positions.length} numbers, but a vertex takes two.`);
  if (indices.length % 3) refuse(`indices has ${indices.length} numbers, but a triangle takes three.`);
  if (uvs.length !== positions.length)
    refuse(`uvs has ${uvs.length} numbers, but ${vertexCount} vertices need ${positions.length}.`);
  if (colors && colors.length !== vertexCount * 4)
    refuse(`colors has ${colors.length} bytes, but ${vertexCount} vertices need ${vertexCount * 4}.`);
  if (Math.max(vertexCount, indices.length / 3) > MOST)
    refuse(`it may have at most ${MOST} vertices, and as many triangles.`);
  checkNumbers(subject, { positions, uvs, indices });
  Object.assign(part, { positions, uvs, indices, colors, vertexCount, indexCount: indices.length });
}

/** By name, as an array from another realm, such as a frame's, is no instance of this one's class. */
function checkType(subject: Subject, what: string, array: unknown, types: string[]): void {
  if (!ArrayBuffer.isView(array) || !types.includes((array as Uint8Array)[Symbol.toStringTag]))
    reject(subject, what, `a ${types.join(' or a ')}`, array);
}

function checkNumbers(subject: Subject, { positions, uvs, indices }: MeshGeometry): void {
  for (let i = 0; i < positions.length; i++) {
    if (Number.isFinite(positions[i]! + uvs[i]!)) continue;
    finite(subject, `positions[${i}]`, positions[i]);
    finite(subject, `uvs[${i}]`, uvs[i]);
  }
  const count = positions.length >> 1;
  for (let i = 0; i < indices.length; i++) {
    if (indices[i]! >= count)
      fail(
        'INVALID_ARGUMENT',
        subject,
        `indices[${i}] is ${indices[i]}, but there are only ${count} vertices.`,
      );
  }
}
