// Pushes a set's nodes out of whatever stops `moveBox`. A map brings its own code, and is only asked for its shapes.
import { fail } from '../checks.js';
import { invert, transformPoint, transformRect } from '../geometry.js';
import { NodeHandle } from '../scene/handle.js';
import type { Node } from '../scene/node.js';
import { matrixWithin } from '../scene/within.js';
import { fitBox } from '../tiles/fit-box.js';
import { checkObstacle, shapesAround, type Obstacle } from '../tiles/obstacles.js';
import { moveShape, type MapShape } from '../tiles/shapes.js';
import { edgesOf, SKIN } from '../tiles/sweep.js';
import type { Bodies } from './bodies.js';
import { visitAll } from './results.js';

const SUBJECT = 'Colliders.separate';

export function pushOutOfWalls(bodies: Bodies, obstacles: Obstacle[]): void {
  const { space } = bodies;
  const walls = obstacles.flatMap((obstacle) => seenFrom(space, checkObstacle(SUBJECT, obstacle)));
  visitAll(bodies, (node) => {
    const box = bodies.known.get(node)!.boxIn(space);
    if (node === space || !shapesAround(SUBJECT, box, -SKIN, walls).length) return;
    const fit = fitBox(
      box,
      shapesAround(SUBJECT, box, Math.max(box.width, box.height), walls).flatMap(edgesOf),
    );
    const toParent = fit && invert({ ...matrixWithin(space, node.parent!)!, tx: 0, ty: 0 });
    if (!toParent) return;
    const push = transformPoint(toParent, fit.x - box.x, fit.y - box.y);
    node.setPosition(node.x + push.x, node.y + push.y);
  });
}

/** A map or a layer answers in its own space. One with a scale of 0 stops nothing. */
function seenFrom(space: Node, obstacle: Obstacle): Obstacle[] {
  if (!(obstacle instanceof NodeHandle && 'getCollisionShapes' in obstacle)) return [obstacle];
  const toSpace =
    matrixWithin(space, obstacle as unknown as Node) ??
    fail('INVALID_ARGUMENT', SUBJECT, `${obstacle.$describe()} is not inside the set's space. Add it there.`);
  const toMap = invert(toSpace);
  if (!toMap) return [];
  return [
    {
      getCollisionShapes: (area) =>
        obstacle
          .getCollisionShapes(transformRect(toMap, area))
          .map((shape) => moveShape(shape as MapShape, toSpace)),
    },
  ];
}
