// Filtering for canvas 2D. The subtree goes to a layer, which the kernels get at as an image of the compositor's.
import { raster } from '../core/raster.js';
import type { Layer } from '../draw/backend.js';
import { newBox } from '../draw/boxes.js';
import type { Placement } from '../draw/placement.js';
import { scratchContext } from '../draw/scratch.js';
import type { CachedGroups } from '../render/cached-groups.js';
import type { CanvasLayer } from '../render/canvas/backend.js';
import type { CompositorBackend } from '../render/compositor/backend.js';
import { traitsOf } from '../render/compositor/canvas-traits.js';
import { imageOfCanvas } from '../render/compositor/images.js';
import type { CompositedLayer } from '../render/compositor/level.js';
import { runKernels } from './kernels.js';
import type { Plan } from './plan.js';

const area = /* @__PURE__ */ newBox();

/** Paints records to a layer, at the size of the plan's source. */
export function paintSource(
  { steps }: Plan,
  layer: Layer,
  groups: CachedGroups,
  first: number,
  end: number,
): void {
  area.x = area.y = 0;
  area.width = steps[0]!.width;
  area.height = steps[0]!.height;
  groups.layers.push(layer, area);
  groups.paintRecords(first, end);
  groups.layers.pop(0);
}

/** Leaves the result in the layer. False if the subtree's pixels cannot be read, and the layer then holds those. */
export function filterInMemory(
  plan: Plan,
  result: Layer,
  groups: CachedGroups,
  first: number,
  end: number,
): boolean {
  const { level } = groups.backend as CompositorBackend;
  const { composites } = level;
  const layer = result as CompositedLayer;
  // A layer is composited if what lies around it is. That always pays here, as a canvas would have to be read back.
  level.composites ||= plan.count > 1 && mayComposite(groups);
  try {
    paintSource(plan, layer, groups, first, end);
  } finally {
    level.composites = composites;
  }
  if (plan.count === 1) return true;

  const source = layer.image || imageOfCanvas((layer.canvas as CanvasLayer).context.canvas, 0, 0, layer.area);
  if (!source) return false;
  layer.image = 0;
  layer.isOnCanvas = false;
  layer.image = runKernels(plan, source);
  layer.area.width = plan.last.width;
  layer.area.height = plan.last.height;
  raster.finishImage(layer.image, false, false);
  return true;
}

/** Draws a result that has just been made. On a blank canvas it goes straight there, and not by way of a second one. */
export function drawFresh(layer: Layer, at: Placement, groups: CachedGroups): void {
  const { level } = groups.backend as CompositorBackend;
  const { composites } = level;
  level.composites ||= level.isBlank && (layer as CompositedLayer).image !== 0 && mayComposite(groups);
  try {
    groups.backend.drawLayer(layer, at);
  } finally {
    level.composites = composites;
  }
}

function mayComposite({ frame }: CachedGroups): boolean {
  return frame.compositor !== 'never' && traitsOf(scratchContext()!).readable;
}
