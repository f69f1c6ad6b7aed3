import { notNegative, reject } from '../../checks.js';
import type { Rect } from '../../geometry.js';
import { checkKeys } from '../../option-keys.js';
import { checkNode } from '../../scene/arguments.js';
import { setContent } from '../../scene/content.js';
import { noteHitChange } from '../../scene/listeners.js';
import { Node } from '../../scene/node.js';
import { addPart } from '../../scene/parts.js';
import { setViewHooks, type ViewHooks } from '../../scene/view-hooks.js';
import type { Stage } from '../../stage/stage.js';
import type { Camera } from '../camera.js';
import { checkMove, checkSight, noteNewView } from './cycles.js';
import { ViewPicture } from './picture.js';
import { hasLostView, hitsAt, retell } from './pointers.js';
import { viewsShowing } from './showing.js';
import { joinViews, leaveViews, prepare } from './stage-views.js';
import { ViewCamera } from './view-camera.js';

/** For a new {@link View}. */
export interface ViewOptions {
  /** The content width. */
  width: number;
  /** The content height. */
  height: number;
  /** See {@link Camera.zoom}. */
  zoom?: number;
  /** See {@link Camera.bounds}. */
  bounds?: Rect | null;
  /** See {@link View.exclude}. */
  exclude?: readonly Node[];
  /** See {@link View.picksSource}. */
  picksSource?: boolean;
}

const KEYS = ['width', 'height', 'zoom', 'bounds', 'exclude', 'picksSource'];
const HOOKS: ViewHooks = { checkMove, prepare, hitsAt, viewsShowing, retell, hasLostView };

/**
 * Shows another node's subtree again, inside its own content box and through its own camera: a minimap, half of a split
 * screen or a mirror. The source's own transform, visibility, opacity, blend mode, flash and filters are left out, so a
 * source that is hidden shows only in its views. A view cannot show itself.
 */
export class View extends Node {
  /** @internal */
  readonly $camera: ViewCamera;
  /** @internal */
  readonly $picture: ViewPicture;
  /** @internal */
  readonly $ref: WeakRef<View>;
  /** @internal */
  $source: Node;
  /** @internal Weakly, so that a node can be removed and forgotten. */
  $excluded: readonly WeakRef<Node>[];
  /** @internal */
  private $picksSource: boolean;

  constructor(source: Node, options: ViewOptions) {
    const subject = 'new View';
    checkSource(subject, source);
    const {
      width,
      height,
      zoom = 1,
      bounds = null,
      exclude = [],
      picksSource = true,
    } = checkKeys(subject, 'the options', options, KEYS);
    notNegative(subject, 'width', width);
    notNegative(subject, 'height', height);
    checkBoolean(subject, picksSource);
    const excluded = refsOf(subject, exclude, source);
    const camera = new ViewCamera({ zoom, bounds });
    super();
    setViewHooks(HOOKS);
    this.$source = source;
    this.$excluded = excluded;
    this.$picksSource = picksSource;
    this.$ref = new WeakRef(this);
    this.$picture = new ViewPicture(this);
    camera.$owner = this;
    this.$camera = addPart(this, camera);
    super.setContentSize(width, height);
    setContent(this, this.$picture);
    noteNewView(this);
  }

  /** Its position is the point of the source in the middle of the view. It never moves the source. */
  get camera(): Camera {
    return this.$camera;
  }

  /** The node that is shown. Setting it throws if the view would then show itself. */
  get source(): Node {
    return this.$source;
  }

  set source(value: Node) {
    checkSource(this, value);
    this.$show(value, this.$excluded);
  }

  /** Descendants of the source that are left out, with their subtrees. The list is frozen, so set a new one to change it. */
  get exclude(): readonly Node[] {
    return Object.freeze(this.$excluded.flatMap((ref) => ref.deref() ?? []));
  }

  set exclude(value: readonly Node[]) {
    this.$show(this.$source, refsOf(this, value, this.$source));
  }

  /** Whether hit tests and the pointer reach the nodes that are seen in it. True at first. */
  get picksSource(): boolean {
    return this.$picksSource;
  }

  set picksSource(value: boolean) {
    this.$picksSource = checkBoolean(this, value);
    noteHitChange();
  }

  /** @internal */
  override $entered(stage: Stage): void {
    joinViews(stage.$context, this);
  }

  /** @internal */
  override $exited(stage: Stage): void {
    leaveViews(stage.$context, this);
  }

  /** @internal */
  private $show(source: Node, excluded: readonly WeakRef<Node>[]): void {
    checkSight(this, { $source: source, $excluded: excluded });
    this.$picture.restart();
    this.$source = source;
    this.$excluded = excluded;
  }
}

function checkSource(subject: View | string, source: Node): void {
  checkNode(subject, 'the source', source);
  if (source.isDestroyed())
    reject(subject, 'the source', 'a node that is not destroyed', source, 'DESTROYED');
}

function checkBoolean(subject: View | string, value: boolean): boolean {
  return typeof value === 'boolean' ? value : reject(subject, 'picksSource', 'true or false', value);
}

function refsOf(subject: View | string, nodes: readonly Node[], source: Node): WeakRef<Node>[] {
  if (!Array.isArray(nodes)) reject(subject, 'exclude', 'an array of nodes', nodes);
  return Array.from(nodes, (node: Node) => {
    checkNode(subject, 'each item of exclude', node);
    if (node === source) reject(subject, 'each item of exclude', 'a descendant of the source', node);
    return new WeakRef(node);
  });
}
