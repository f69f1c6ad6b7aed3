// A sprite with no children is filtered at the size of its picture, or a whole multiple of that, and the result is drawn
// as any picture is. Sprites that would get equal results share one, so a crowd with outlines stays in the batch.
import { CHILDREN, FLAGS, FLIPPED_X, FLIPPED_Y, ID } from '../../assembly/layout.js';
import { readInt } from '../core/instance.js';
import { NORMAL } from '../draw/blend.js';
import { copyBox, cutBox, newBox, newMatrix, roundOut } from '../draw/boxes.js';
import { FLIP_X, FLIP_Y, type QuadSource, type QuadWriter } from '../draw/content.js';
import { isSmoothed, Picture, type PixelSource } from '../draw/picture.js';
import { Placement, RGB } from '../draw/placement.js';
import { QuadList } from '../draw/quad-list.js';
import { currentStamp, nextStamp } from '../draw/stamp.js';
import { FRACTION } from '../fraction.js';
import type { Rect } from '../geometry.js';
import { drawQuads } from '../paint/kinds.js';
import * as cache from '../paint/pixel-cache.js';
import type { CachedGroups, KeptPicture } from '../render/cached-groups.js';
import { Commands } from '../render/compositor/commands.js';
import { compositeImage } from '../render/compositor/compositor.js';
import { obstacleTo, startImageFrame } from '../render/compositor/images.js';
import { paints } from '../scene/occupants.js';
import { Baked, findBaked, recipe } from './baked.js';
import { runKernels, takePixels } from './kernels.js';
import { keepWhileUsed, noteUse } from './leftovers.js';
import type { NodeEffect } from './node-effect.js';
import { Plan, readEdges } from './plan.js';

/** In pixels. A larger sprite gets a picture of its own, of only the part in view. */
const MOST_PIXELS = 512 * 512;
const LONGEST_SIDE = 1024;
/** A picture that is magnified by this little more than a whole number is not worth the next. */
const SLACK = 0.05;
const UNTRIMMED: Rect = { x: 0, y: 0, width: 1, height: 1 };

const plan = /* @__PURE__ */ new Plan();
const quads = /* @__PURE__ */ new QuadList();
const commands = /* @__PURE__ */ new Commands();
/** From the node's space to the pixels of the result. The sprite's own start at (0, 0). */
const toPixels = /* @__PURE__ */ new Placement();
const source = /* @__PURE__ */ newBox();
const window = /* @__PURE__ */ newBox();
const box = /* @__PURE__ */ newBox();
const watchers = /* @__PURE__ */ new WeakMap<CachedGroups, number>();
let shown: Picture | undefined;
let flips = 0;

const SPRITE: QuadSource = { seamless: false, write: (out) => out.add(shown!, box, flips) };

/** The shared picture that a node last showed, and enough about the node to tell at a glance that it still serves. */
export class Share implements QuadSource {
  readonly seamless = false;
  baked: Baked | undefined = undefined;
  /** Takes the unit square over the picture to the node's space. */
  readonly matrix = newMatrix();
  texture: PixelSource | undefined = undefined;
  // The node's stamp, which covers its picture, size, flips and filters, and then the two textures' revisions.
  stamp = 0;
  revision = 0;
  bakedRevision = 0;
  /** The stage, view or snapshot that was last told to watch the texture. */
  watcher = 0;
  /** The tint, and a bit for pixel art. */
  look = 0;
  // The squares of the scales that need just as many pixels.
  leastAcross = FRACTION;
  mostAcross = FRACTION;
  leastUp = FRACTION;
  mostUp = FRACTION;

  serves(at: Placement, groups: CachedGroups): boolean {
    const { baked, texture } = this;
    const across = at.a * at.a + at.b * at.b;
    const up = at.c * at.c + at.d * at.d;
    return (
      at.stamp === this.stamp &&
      lookOf(at) === this.look &&
      numberOf(groups) === this.watcher &&
      across > this.leastAcross &&
      across <= this.mostAcross &&
      up > this.leastUp &&
      up <= this.mostUp &&
      texture?.$revision === this.revision &&
      !texture.live &&
      baked!.$revision === this.bakedRevision &&
      baked!.shelf !== null
    );
  }

  write(out: QuadWriter): void {
    out.addMapped(this.baked!.picture, this.matrix);
  }
}

/** False, with nothing drawn, if the node needs a picture of its own. */
export function paintShared(effect: NodeEffect, at: Placement, groups: CachedGroups): boolean {
  const { share } = effect;
  if (!share.serves(at, groups) && !findShare(effect, at, groups)) return false;
  noteUse(share.baked!);
  at.color |= RGB;
  drawQuads(groups.backend, share, at);
  return true;
}

function findShare(effect: NodeEffect, at: Placement, groups: CachedGroups): boolean {
  const { share, node } = effect;
  const id = readInt(node.$at + ID);
  const picture = paints[id];
  share.texture = undefined;
  if (!(picture instanceof Picture) || readInt(node.$at + CHILDREN)) return false;
  if (picture.texture.live || !picture.onTexels) return false;
  if (effect.hasShader && groups.backend.name === 'webgl') return false;
  const flags = readInt(node.$at + FLAGS);
  flips = (flags & FLIPPED_X ? FLIP_X : 0) | (flags & FLIPPED_Y ? FLIP_Y : 0);
  if (!placeSource(picture, at)) return false;
  writeRecipe(effect, picture, at);
  const baked = findBaked() ?? bake(effect, picture, at, groups);
  if (!baked) return false;
  watchTexture(groups.pictureOf(node), id);

  const { matrix } = share;
  matrix.a = baked.width / toPixels.a;
  matrix.b = matrix.c = 0;
  matrix.d = baked.height / toPixels.d;
  matrix.tx = (baked.x - toPixels.tx) / toPixels.a;
  matrix.ty = (baked.y - toPixels.ty) / toPixels.d;
  share.baked = baked;
  const across = source.width / picture.width;
  const up = source.height / picture.height;
  share.leastAcross = across > 1 ? ((toPixels.a * (across - 1 + SLACK)) / across) ** 2 : 0;
  share.mostAcross = ((toPixels.a * (across + SLACK)) / across) ** 2;
  share.leastUp = up > 1 ? ((toPixels.d * (up - 1 + SLACK)) / up) ** 2 : 0;
  share.mostUp = ((toPixels.d * (up + SLACK)) / up) ** 2;
  share.texture = picture.texture;
  share.revision = picture.texture.$revision;
  share.bakedRevision = baked.$revision;
  share.stamp = at.stamp;
  share.watcher = numberOf(groups);
  share.look = lookOf(at);
  return true;
}

/** A node that held the object itself would keep a stage alive. */
function numberOf(groups: CachedGroups): number {
  return watchers.get(groups) ?? watchers.set(groups, nextStamp()).get(groups)!;
}

function lookOf({ color, pixelArt }: Placement): number {
  return (color & RGB) | (pixelArt ? 1 << 24 : 0);
}

/** Sets `source` and `toPixels`, and says whether the size is fit to share. */
function placeSource(picture: Picture, { a, b, c, d, width, height }: Placement): boolean {
  const trim = picture.trim ?? UNTRIMMED;
  const across = trim.width * width;
  const up = trim.height * height;
  source.x = source.y = 0;
  source.width =
    picture.width * Math.max(Math.ceil((Math.sqrt(a * a + b * b) * across) / picture.width - SLACK), 1);
  source.height =
    picture.height * Math.max(Math.ceil((Math.sqrt(c * c + d * d) * up) / picture.height - SLACK), 1);
  toPixels.a = source.width / across;
  toPixels.b = toPixels.c = 0;
  toPixels.d = -source.height / up;
  toPixels.tx = -toPixels.a * width * (flips & FLIP_X ? 1 - trim.x - trim.width : trim.x);
  toPixels.ty = -toPixels.d * height * (flips & FLIP_Y ? trim.y + trim.height : 1 - trim.y);
  return across > 0 && up > 0 && source.width * source.height <= MOST_PIXELS;
}

/** All that decides the result. First comes what animating a filter or a tint changes. */
function writeRecipe({ portable }: NodeEffect, picture: Picture, at: Placement): void {
  const { numbers } = recipe;
  let next = 0;
  numbers[next++] = at.color & RGB;
  for (let i = 0; i < portable.length; i++) {
    const { $values: values } = portable[i]!;
    numbers[next++] = portable[i]!.$code;
    for (let k = 0; k < values.length; k++) numbers[next++] = values[k]!;
  }
  recipe.lookLength = next;
  // A revision is a stamp, which no other texture has.
  numbers[next++] = picture.texture.$revision;
  numbers[next++] = picture.x;
  numbers[next++] = picture.y;
  numbers[next++] = picture.width;
  numbers[next++] = picture.height;
  numbers[next++] = picture.turn * 16 + flips * 2 + (isSmoothed(picture.texture, at.pixelArt) ? 1 : 0);
  numbers[next++] = source.width;
  numbers[next++] = source.height;
  numbers[next++] = toPixels.a;
  numbers[next++] = toPixels.d;
  numbers[next++] = toPixels.tx;
  numbers[next++] = toPixels.ty;
  recipe.length = next;
}

function bake(effect: NodeEffect, picture: Picture, at: Placement, groups: CachedGroups): Baked | undefined {
  const { portable, outset, share } = effect;
  // Only the compositor's own frames tell its images that time has passed.
  if (groups.backend.name === 'webgl') startImageFrame();
  if (obstacleTo(picture)) return undefined;
  plan.start(toPixels, source, null);
  for (let i = 0; i < portable.length; i++) portable[i]!.$plan(plan);
  plan.measure(window);
  copyBox(box, source);
  box.x -= outset * toPixels.a;
  box.y += outset * toPixels.d;
  box.width += 2 * outset * toPixels.a;
  box.height -= 2 * outset * toPixels.d;
  cutBox(window, roundOut(box, 1));

  // While values are animated, each frame's result takes the place of the last.
  const old = share.baked?.isOutworn ? share.baked : undefined;
  const reuses = old !== undefined && old.canHold(window, outset > 0);
  if (reuses) {
    window.width = old.width;
    window.height = old.height;
  } else if (old && outset) {
    window.width += Math.ceil((window.width - source.width) / 2);
    window.height += Math.ceil((window.height - source.height) / 2);
  }
  if (plan.isTooFine || !plan.fit(window, LONGEST_SIDE, MOST_PIXELS)) return undefined;
  const { width, height } = plan.last;
  if (old && !reuses) cache.evict(old);
  if (!reuses && !cache.makeRoom(width * height * 4)) return undefined;
  const image = drawSource(picture, at, groups);
  if (!image) return undefined;

  const baked = reuses ? old : new Baked(width, height);
  takePixels(plan, runKernels(plan, image), baked.words);
  if (!reuses) keepWhileUsed(baked, width * height * 4, groups.chores);
  baked.renew(window, isSmoothed(picture.texture, at.pixelArt));
  return baked;
}

/** The sprite's own pixels, tinted and flipped, as an image of the compositor's. 0 if they cannot be read. */
function drawSource(picture: Picture, at: Placement, { frame }: CachedGroups): number {
  toPixels.color = at.color | ~RGB;
  toPixels.pixelArt = at.pixelArt;
  box.x = box.y = 0;
  box.width = toPixels.width = at.width;
  box.height = toPixels.height = at.height;
  shown = picture;
  try {
    if (!commands.addQuads(quads.fill(SPRITE, toPixels), NORMAL, frame)) return 0;
    return compositeImage(readEdges(box, plan.steps[0]!.box), commands, 0);
  } finally {
    shown = commands.refused = undefined;
    commands.clear();
    quads.clear();
  }
}

/** Gives up any picture of its own, and has the node drawn again when its texture changes. */
function watchTexture(kept: KeptPicture, id: number): void {
  kept.id = -1;
  kept.version = currentStamp();
  if (kept.watched.has(~id) && kept.watched.size === 1) return;
  cache.clearShelf(kept.shelf);
  kept.watched.clear();
  kept.watched.set(~id, id);
}
