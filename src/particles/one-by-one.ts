// Draws particles' commands with drawImage, for when the compositor declines them.
import * as command from '../../assembly/raster/layout.js';
import type { Picture } from '../draw/picture.js';
import type { Address } from '../core/exports.js';
import { rasterHeap } from '../core/raster.js';
import type { PaintTarget, Tint } from '../scene/paint.js';

const WHITE = 0xffffff;
const EXACT = 256;
/** One emitter's share of the tint cache. */
const TINT_BYTES = 16 << 20;

/**
 * How many levels a channel may have. Every colour costs a tinted copy of the picture, and a line through the colour
 * cube meets up to 3n cells of n a side, and a plane about 2n².
 */
export function colorLevels({ width, height }: Picture, dimensions: number): number {
  if (!dimensions) return EXACT;
  const copies = TINT_BYTES / (width * height * 4);
  const levels = dimensions === 1 ? Math.min(32, copies / 3) : Math.min(16, Math.sqrt(copies / 2));
  return Math.max(4, Math.floor(levels));
}

/** It leaves the context's transform and opacity changed. */
export function drawOneByOne(
  target: PaintTarget,
  commands: Address,
  count: number,
  picture: Picture,
  tint: Tint,
  levels: number,
): void {
  const { context } = target;
  const { i32, f32 } = rasterHeap;
  const end = (commands + count * command.COMMAND_SIZE) >> 2;
  let shown: ReturnType<Tint> = picture;
  let shownColor = WHITE;
  for (let at = commands >> 2; at < end; at += command.COMMAND_SIZE / 4) {
    const color = i32[at + command.COMMAND_COLOR / 4]!;
    const rgb =
      roundChannel(color, 0, levels) | roundChannel(color, 8, levels) | roundChannel(color, 16, levels);
    if (rgb !== shownColor) shown = rgb === WHITE ? picture : tint(picture, rgb);
    shownColor = rgb;
    if (target.pixelArt) snap(f32, at);
    context.globalAlpha = (color >>> 24) / 255;
    context.setTransform(
      f32[at + command.COMMAND_A / 4]!,
      f32[at + command.COMMAND_B / 4]!,
      f32[at + command.COMMAND_C / 4]!,
      f32[at + command.COMMAND_D / 4]!,
      f32[at + command.COMMAND_TX / 4]!,
      f32[at + command.COMMAND_TY / 4]!,
    );
    context.drawImage(shown.source, shown.x, shown.y, shown.width, shown.height, 0, 0, 1, 1);
  }
  target.unbatched += count;
}

function roundChannel(color: number, shift: number, levels: number): number {
  const level = Math.round((((color >> shift) & 255) * (levels - 1)) / 255);
  return Math.round((level * 255) / (levels - 1)) << shift;
}

/** Moves an upright command's edges to whole pixels, as the compositor does. */
function snap(f32: Float32Array, at: number): void {
  if (f32[at + command.COMMAND_B / 4] || f32[at + command.COMMAND_C / 4]) return;
  snapAxis(f32, at + command.COMMAND_TX / 4, at + command.COMMAND_A / 4);
  snapAxis(f32, at + command.COMMAND_TY / 4, at + command.COMMAND_D / 4);
}

function snapAxis(f32: Float32Array, origin: number, extent: number): void {
  const forwards = f32[extent]! > 0;
  const far = Math.floor(f32[origin]! + f32[extent]! + (forwards ? command.SNAP_END : command.SNAP_START));
  f32[origin] = Math.floor(f32[origin]! + (forwards ? command.SNAP_START : command.SNAP_END));
  f32[extent] = far - f32[origin];
}
