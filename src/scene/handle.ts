import { TAG, NO_TAG } from '../../assembly/layout.js';
import { THIS_COPY } from '../checks.js';
import type { Address } from '../core/exports.js';
import { readInt } from '../core/instance.js';
import type { Belongings } from './belongings.js';
import type { StageContext } from './stage-context.js';
import { STAGE_ROOT } from './life.js';
import { claimSlot } from '../core/parking.js';
import type { Parked } from '../core/tables.js';

// The host's half of a node; everything else lives in its slot in the core.
/** The base of {@link Node}. Names that start with `$` are the library's, so do not use them in a subclass. */
export abstract class NodeHandle {
  /** @internal The slot's address, or 0 when parked or destroyed. */
  $at: Address = 0;
  /** @internal Where its position is, or 0 likewise. */
  $placeAt: Address = 0;
  /** @internal */
  $parked: Parked | null = null;
  /** @internal The bits in life.ts. */
  $life = 0;
  /** @internal */
  $name = '';
  /** @internal Set from just before `onEnter` to just after `onExit`. */
  $context: StageContext | null = null;
  /** @internal */
  $belongings: Belongings | null = null;

  constructor() {
    claimSlot(this);
  }

  /** @internal */
  get $copy(): object {
    return THIS_COPY;
  }

  /** @internal How error messages refer to this node. */
  $describe(): string {
    if (this.$life & STAGE_ROOT && !this.$name) return 'the root';
    // A minifier leaves a class a name of a letter or two.
    const kind = this.constructor.name.length > 2 ? this.constructor.name : 'Node';
    if (this.$name) return `${kind} ${JSON.stringify(this.$name)}`;
    const tag = this.$at ? readInt(this.$at + TAG) : NO_TAG;
    return tag === NO_TAG ? kind : `${kind} with tag ${tag}`;
  }
}
