// Looks over a posed skeleton without making its vertices: what box holds it, and whether it looks as it did.
import { ClippingAttachment, type Skeleton, type SlotPose } from '@esotericsoftware/spine-core';
import { newBox } from '../draw/boxes.js';
import type { PixelSource } from '../draw/picture.js';
import * as cutouts from './cutouts.js';

/** Weights are saved rounded, so a vertex can lie outside its bones' boxes by this share of its distance from the origin. */
const SLACK = 0.002;

export class Survey {
  /** In the skeleton's space. */
  readonly bounds = newBox();
  /** Every page that it has shown. */
  readonly textures: PixelSource[] = [];
  /** What each place in the draw order showed, by identity. */
  private readonly shown: (object | null)[] = [];
  /** A weighted sum of every number that its picture depends on. */
  private checksum = NaN;

  /** Returns whether anything has changed since the last look. */
  look({ bones, drawOrder, color }: Skeleton): boolean {
    const { bounds, shown, textures } = this;
    const slots = drawOrder.appliedPose;
    let hasChanged = false;
    let left = Infinity;
    let bottom = Infinity;
    let right = -Infinity;
    let top = -Infinity;
    let sum = color.r * 211 + color.g * 307 + color.b * 401 + color.a * 503;
    for (let i = 0; i < bones.length; i++) {
      const { a, b, c, d, worldX, worldY } = bones[i]!.appliedPose;
      const own = a * 113.1 + b * 171.7 + c * 237.3 + d * 319.9 + worldX * 1.13 + worldY * 1.79;
      sum += (own || 0) * (1 + i / 7.3);
    }

    for (let i = 0; i < slots.length; i++) {
      const { bone, appliedPose: pose, data } = slots[i]!;
      const cutout = bone.active ? cutouts.cutoutOf(pose) : null;
      const showing =
        cutout ?? (bone.active && pose.attachment instanceof ClippingAttachment ? pose.attachment : null);
      hasChanged ||= shown[i] !== showing;
      shown[i] = showing;
      if (!showing) continue;
      const { deform, darkColor } = pose;
      const { r, g, b: blue, a: opacity } = pose.color;
      let own = r * 601 + g * 709 + blue * 809 + opacity * 907 + data.index * 11 + data.blendMode;
      if (darkColor) own += darkColor.r * 1009 + darkColor.g * 1103 + darkColor.b * 1201;
      let shift = 0;
      for (let k = 0; k < deform.length; k++) {
        own += deform[k]! * (1 + k / 9.7);
        shift = Math.max(shift, Math.abs(deform[k]! - restOf(pose, k)));
      }
      sum += own * (1 + i / 5.9);
      if (!cutout) continue;
      const tint = cutout.attachment.color;
      sum += (tint.r * 131 + tint.g * 151 + tint.b * 179 + tint.a * 199) * (1 + i / 3.1);
      if (!(opacity > 0)) continue;
      if (!textures.includes(cutout.picture.texture)) textures.push(cutout.picture.texture);

      // A weighted vertex lies among the places where each of its bones would put it.
      const { reaches } = cutout;
      for (let at = 0; at < reaches.length; at += cutouts.REACH_NUMBERS) {
        const mover = reaches[at + cutouts.REACH_BONE]!;
        const { a, b, c, d, worldX, worldY } = (mover === cutouts.OWN_BONE ? bone : bones[mover]!)
          .appliedPose;
        const x = reaches[at + cutouts.REACH_X]! * a + reaches[at + cutouts.REACH_Y]! * b + worldX;
        const y = reaches[at + cutouts.REACH_X]! * c + reaches[at + cutouts.REACH_Y]! * d + worldY;
        const halfWidth = reaches[at + cutouts.REACH_HALF_WIDTH]! + shift;
        const halfHeight = reaches[at + cutouts.REACH_HALF_HEIGHT]! + shift;
        const across = Math.abs(a) * halfWidth + Math.abs(b) * halfHeight + Math.abs(x) * SLACK;
        const up = Math.abs(c) * halfWidth + Math.abs(d) * halfHeight + Math.abs(y) * SLACK;
        if (x - across < left) left = x - across;
        if (x + across > right) right = x + across;
        if (y - up < bottom) bottom = y - up;
        if (y + up > top) top = y + up;
      }
    }
    const isBox = right - left + (top - bottom) > 0 && right - left + (top - bottom) < Infinity;
    bounds.x = isBox ? left : 0;
    bounds.y = isBox ? bottom : 0;
    bounds.width = isBox ? right - left : 0;
    bounds.height = isBox ? top - bottom : 0;
    hasChanged ||= sum !== this.checksum;
    this.checksum = sum;
    return hasChanged;
  }
}

/** A deform holds offsets for weighted vertices, and whole positions for others. */
function restOf({ attachment }: SlotPose, index: number): number {
  const { bones, vertices } = attachment as ClippingAttachment;
  return bones ? 0 : vertices[index]!;
}
