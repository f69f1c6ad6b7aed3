// What a posed skeleton shows, in the flat form that drawing reads, and a box around it. No vertex is made for that.
import { ClippingAttachment, type Skeleton, type Slot } from '@esotericsoftware/spine-core';
import { BONE_SIZE } from '../../assembly/meshes/layout.js';
import { newBox } from '../draw/boxes.js';
import type { PixelSource } from '../draw/picture.js';
import * as cutouts from './cutouts.js';
import type { Cutout } from './cutouts.js';

const BONE_NUMBERS = BONE_SIZE / 4;

/** Weights are saved rounded, so a vertex can lie outside its bones' boxes by this share of its distance from the origin. */
const SLACK = 0.002;

const NO_DEFORM = /* @__PURE__ */ new Float32Array(0);

/** One place in the draw order. */
export class Shown {
  slot!: Slot;
  cutout: Cutout | null = null;
  clip: ClippingAttachment | null = null;
  /** Packed colours. */
  light = 0;
  dark = 0;
  /** How far the slot's deform moves each pull, in x and y. The array may be longer than the count. */
  deform = NO_DEFORM;
  deformCount = 0;
}

export class Survey {
  readonly skeleton: Skeleton;
  readonly matrices: Float32Array;
  readonly places: Shown[];
  /** In the skeleton's space. */
  readonly bounds = newBox();
  /** Every page that it has shown. */
  readonly textures: PixelSource[] = [];
  private hasChanged = false;

  constructor(skeleton: Skeleton) {
    this.skeleton = skeleton;
    this.matrices = new Float32Array(skeleton.bones.length * BONE_NUMBERS);
    this.places = skeleton.slots.map(() => new Shown());
  }

  /** Returns whether anything has changed since the last look. */
  look(): boolean {
    const { places } = this;
    const slots = this.skeleton.drawOrder.appliedPose;
    this.hasChanged = false;
    this.readBones();
    for (let i = 0; i < places.length; i++) this.readSlot(places[i]!, slots[i]);
    if (this.hasChanged) this.measure();
    return this.hasChanged;
  }

  private readBones(): void {
    const { matrices } = this;
    const { bones } = this.skeleton;
    let isSame = true;
    for (let i = 0, at = 0; at < matrices.length; i++, at += BONE_NUMBERS) {
      const { a, b, c, d, worldX, worldY } = bones[i]!.appliedPose;
      isSame &&=
        matrices[at] === Math.fround(a) &&
        matrices[at + 1] === Math.fround(c) &&
        matrices[at + 2] === Math.fround(b) &&
        matrices[at + 3] === Math.fround(d) &&
        matrices[at + 4] === Math.fround(worldX) &&
        matrices[at + 5] === Math.fround(worldY);
      // Spine-core's b and c are the other way round.
      matrices[at] = a;
      matrices[at + 1] = c;
      matrices[at + 2] = b;
      matrices[at + 3] = d;
      matrices[at + 4] = worldX;
      matrices[at + 5] = worldY;
    }
    this.hasChanged ||= !isSame;
  }

  /** A game may have taken slots out of the draw order. */
  private readSlot(shown: Shown, slot: Slot | undefined): void {
    const pose = slot?.bone.active ? slot.appliedPose : null;
    const cutout = pose?.attachment && pose.color.a > 0 ? cutouts.cutoutOf(pose, shown.cutout) : null;
    const clip = !cutout && pose?.attachment instanceof ClippingAttachment ? pose.attachment : null;
    if (shown.slot !== (slot ??= shown.slot) || shown.cutout !== cutout || shown.clip !== clip) {
      this.hasChanged = true;
      shown.slot = slot;
      shown.cutout = cutout;
      shown.clip = clip;
      if (cutout && !this.textures.includes(cutout.picture.texture))
        this.textures.push(cutout.picture.texture);
    }
    if (!cutout && !clip) return;
    const { deform, color: own, darkColor } = pose!;
    if (deform.length || shown.deformCount) this.readDeform(shown, deform);
    if (!cutout) return;

    const { color: whole } = this.skeleton;
    const { color: tint } = cutout.attachment;
    const light =
      (whole.r * own.r * tint.r * 255 + 0.5) |
      ((whole.g * own.g * tint.g * 255 + 0.5) << 8) |
      ((whole.b * own.b * tint.b * 255 + 0.5) << 16) |
      ((whole.a * own.a * tint.a * 255 + 0.5) << 24);
    const dark = darkColor
      ? (darkColor.r * 255 + 0.5) | ((darkColor.g * 255 + 0.5) << 8) | ((darkColor.b * 255 + 0.5) << 16)
      : 0;
    this.hasChanged ||= shown.light !== light || shown.dark !== dark;
    shown.light = light;
    shown.dark = dark;
  }

  private readDeform(shown: Shown, deform: number[]): void {
    let isSame = shown.deformCount === deform.length;
    if (shown.deform.length < deform.length) shown.deform = new Float32Array(deform.length);
    const copy = shown.deform;
    // Spine-core holds offsets for weighted vertices, and whole positions for others.
    const rest = shown.cutout?.isWeighted === false ? shown.cutout.pulls : null;
    for (let i = 0; i < deform.length; i++) {
      const offset = Math.fround(deform[i]! - (rest ? rest[(i >> 1) * cutouts.PULL_WORDS + (i & 1)]! : 0));
      isSame &&= copy[i] === offset;
      copy[i] = offset;
    }
    shown.deformCount = deform.length;
    this.hasChanged ||= !isSame;
  }

  /** A weighted vertex lies among the places where each of its bones would put it. */
  private measure(): void {
    const { bounds, places, matrices } = this;
    let left = Infinity;
    let bottom = Infinity;
    let right = -Infinity;
    let top = -Infinity;
    for (let i = 0; i < places.length; i++) {
      const { cutout, slot, deform, deformCount } = places[i]!;
      if (!cutout) continue;
      const { reaches, isWeighted } = cutout;
      let shift = 0;
      for (let k = 0; k < deformCount; k++) shift = Math.max(shift, Math.abs(deform[k]!));
      for (let at = 0; at < reaches.length; at += cutouts.REACH_NUMBERS) {
        const bone =
          (isWeighted ? reaches[at + cutouts.REACH_BONE]! | 0 : slot.data.boneData.index) * BONE_NUMBERS;
        const a = matrices[bone]!;
        const b = matrices[bone + 2]!;
        const c = matrices[bone + 1]!;
        const d = matrices[bone + 3]!;
        const x =
          reaches[at + cutouts.REACH_X]! * a + reaches[at + cutouts.REACH_Y]! * b + matrices[bone + 4]!;
        const y =
          reaches[at + cutouts.REACH_X]! * c + reaches[at + cutouts.REACH_Y]! * d + matrices[bone + 5]!;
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
  }
}
