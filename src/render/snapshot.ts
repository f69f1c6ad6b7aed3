// A subtree, drawn once to a texture.
import { COLOR } from '../../assembly/layout.js';
import { Texture } from '../assets/texture.js';
import { beginOperation, endOperation } from '../callbacks.js';
import { fail, finite, object, positive, reject } from '../checks.js';
import { bringInSubtree } from '../core/parking.js';
import { endOfRecords, firstRecord } from '../core/records.js';
import { newFrame } from '../draw/backend.js';
import { copyBox } from '../draw/boxes.js';
import { Placement, RGB } from '../draw/placement.js';
import type { Rect } from '../geometry.js';
import { checkKeys } from '../option-keys.js';
import { createCanvas } from '../platform.js';
import { pictureBounds } from '../scene/bounds.js';
import { getInt } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import { subtreeOf } from '../scene/occupants.js';
import { CompositorBackend } from './compositor/backend.js';
import { Dispatcher } from './dispatcher.js';
import { closeSubtree, openSubtree } from './subtrees.js';

const SUBJECT = 'snapshot';
/** In pixels. Browsers give larger canvases no pixels, and say nothing. */
const LONGEST_SIDE = 8192;

/** For {@link snapshot}. */
export interface SnapshotOptions {
  /** The part to take, in the node's own space. By default, the box around all of it that can show. */
  rect?: Rect;
  /** Pixels to each of the node's units. 1 by default. */
  scale?: number;
  /** As on a stage. False by default. */
  pixelArt?: boolean;
}

/**
 * Draws a node and its subtree to a new texture, whose source is a canvas. The node need not be on a stage. Its own
 * transform, visibility, opacity, blend mode and flash are left out, but not its filters. Throws if a side would pass
 * 8,192 pixels.
 */
export function snapshot(node: Node, options: SnapshotOptions = {}): Texture {
  if (!(node instanceof Node)) reject(SUBJECT, 'the node', 'a Node', node);
  const rgb = getInt(node, COLOR) & RGB;
  const {
    rect = boundsOf(node),
    scale = 1,
    pixelArt = false,
  } = checkKeys(SUBJECT, 'the options', options, ['rect', 'scale', 'pixelArt']);
  const area = areaFor(object(SUBJECT, 'rect', rect), positive(SUBJECT, 'scale', scale));
  const frame = newFrame(null);
  frame.width = area.width;
  frame.height = area.height;
  frame.pixelArt = pixelArt;
  frame.compositor = 'never';
  copyBox(frame.inside, area);
  const canvas = createCanvas(area.width, area.height);
  const backend = new CompositorBackend(canvas.getContext('2d')!, frame);
  const dispatcher = new Dispatcher(backend, frame);

  const operation = beginOperation();
  const toPixels = {
    a: scale,
    b: 0,
    c: 0,
    d: -scale,
    tx: -rect.x * scale,
    ty: (rect.y + rect.height) * scale,
  };
  bringInSubtree(node);
  for (const member of subtreeOf(node)) member.$belongings?.effect?.refresh();
  openSubtree(node.$at, toPixels, area, rgb);
  const [first, end] = [firstRecord(), endOfRecords()];
  backend.begin(first, end, false);
  try {
    if (node.filters.length) {
      const at = Object.assign(new Placement(), toPixels, node.getContentSize(), {
        color: rgb | ~RGB,
        pixelArt,
        area,
      });
      copyBox(dispatcher.layers.area, area);
      backend.beginArea(area);
      dispatcher.cachedGroups.paint(node, at, first, first, first);
      backend.endArea();
    } else dispatcher.paintArea(area, first, end);
  } finally {
    backend.end();
    closeSubtree();
    dispatcher.dispose();
  }
  endOperation(operation);
  return frame.isSpoilt ? snapshot(node, options) : Texture.from(canvas);
}

function boundsOf(node: Node): Rect {
  const box = pictureBounds(node);
  if (!box?.width || !box.height)
    fail('INVALID_ARGUMENT', SUBJECT, 'the node has nothing to show. Give it content, or pass a rect.');
  return box;
}

function areaFor(rect: Rect, scale: number): Rect {
  finite(SUBJECT, "the rect's x", rect.x);
  finite(SUBJECT, "the rect's y", rect.y);
  // The margin is for the rounding of bounds.
  const width = Math.ceil(positive(SUBJECT, "the rect's width", rect.width) * scale - 1e-3) || 1;
  const height = Math.ceil(positive(SUBJECT, "the rect's height", rect.height) * scale - 1e-3) || 1;
  if (Math.max(width, height) > LONGEST_SIDE) {
    const problem = `a side would be longer than ${LONGEST_SIDE} pixels. Pass a smaller rect or scale.`;
    fail('INVALID_ARGUMENT', SUBJECT, problem);
  }
  return { x: 0, y: 0, width, height };
}
