// An area of the canvas or a layer, while it is being drawn in: its plan, its clips, and what waits to be composited.
import type { Address } from '../../core/exports.js';
import type { Layer } from '../../draw/backend.js';
import { newBox } from '../../draw/boxes.js';
import type { Group } from '../../draw/content.js';
import { Placement } from '../../draw/placement.js';
import { addClip } from './clips.js';
import { Commands, NO_CLIP } from './commands.js';
import { CARRIERS } from './compositor.js';
import { CARRIED, CROWDED, DIRECT, JOINED } from './costs.js';
import { imageSize } from './images.js';
import { release } from './memory.js';

/** Its pixels are an image in the compositor's memory, or on a canvas, or both. Either is made from the other. */
export class CompositedLayer implements Layer {
  readonly width: number;
  readonly height: number;
  /** What was last drawn to it. The image has this size. */
  readonly area = newBox();
  image: Address = 0;
  /** What is still to be mixed with the image. */
  flash = 0;
  canvas: Layer | undefined;
  isOnCanvas = false;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
  }

  release(): void {
    release(this.image, imageSize(this.area.width | 0, this.area.height | 0));
    this.image = this.flash = 0;
    this.isOnCanvas = false;
  }
}

class OpenGroup {
  group!: Group;
  readonly at = new Placement();
  /** The list's clip from before this group's was added. */
  outerClip = NO_CLIP;
}

export class Level {
  readonly list = new Commands();
  readonly area = newBox();
  layer: CompositedLayer | null = null;
  /** The plan: whether the records before this one are composited. */
  plannedTo = 0;
  composites = false;
  /** How many batches it lies in, or has open. */
  batches = 0;
  /** Whether its canvas holds nothing but a background, so that putImageData can stand in for drawing. */
  isBlank = false;
  /** How many lists have gone to it by way of a second canvas. */
  carried = 0;
  readonly groups: OpenGroup[] = [];
  depth = 0;
  // Clips are applied only once something needs them: so many of the groups to the list, and so many to the canvas.
  private inList = 0;
  onCanvas = 0;

  /** How the next commands would reach the canvas, as costs.ts has it. */
  get route(): number {
    if (this.list.words) return JOINED;
    return this.isBlank ? DIRECT : this.carried < CARRIERS ? CARRIED : CROWDED;
  }

  push(group: Group, at: Placement): void {
    const open = (this.groups[this.depth++] ??= new OpenGroup());
    open.group = group;
    open.at.copy(at);
    if (group.batch) this.batches++;
  }

  pop(): Group {
    const { group, outerClip } = this.groups[--this.depth]!;
    if (group.batch) this.batches--;
    if (this.inList > this.depth) {
      this.inList--;
      this.list.clip = outerClip;
    }
    return group;
  }

  /** The list, with the open clips applied to whatever is added next. */
  clippedList(): Commands {
    const { list } = this;
    for (; this.inList < this.depth; this.inList++) {
      const open = this.groups[this.inList]!;
      open.outerClip = list.clip;
      if (open.group.clip) addClip(list, open.group.clip, open.at, this.area);
    }
    return list;
  }

  clearList(): void {
    this.list.clear();
    this.inList = 0;
  }
}
