// What every back end does around drawing a picture: finding it, and coping with an image that cannot be drawn.
import { holdError } from '../callbacks.js';
import { idOf, stampOf } from '../core/records.js';
import type { Frame } from '../draw/backend.js';
import type { Picture, PixelSource } from '../draw/picture.js';
import { paints } from '../scene/occupants.js';

/** The picture of a sprite's record, unless there is nothing to draw. */
export function pictureOf(record: number, frame: Frame): Picture | undefined {
  const picture = paints[idOf(record)] as Picture | undefined;
  // A CanvasNode earlier in the frame may have changed or destroyed the node.
  if (picture?.stamp !== stampOf(record)) return undefined;
  if (picture.texture.live) frame.showsLive = true;
  return isDrawable(picture.texture) ? picture : undefined;
}

/** A texture that has failed is left out until it changes. */
export function isDrawable(texture: PixelSource): boolean {
  return texture.$failedRevision !== texture.$revision || texture.live;
}

/** Holds the error for the frame's caller, once for each texture. */
export function reportFailure(texture: PixelSource, error: unknown): void {
  if (texture.$failedRevision !== texture.$revision) holdError(error);
  texture.$failedRevision = texture.$revision;
}
