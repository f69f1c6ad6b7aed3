// Pushes a set's nodes out of whatever stops `moveBox`. A map brings its own code, and is only asked for its shapes.
import { fail } from '../checks.js';
import { heap } from '../core/instance.js';
import { copyBox, mapBox, newBox, newMatrix } from '../draw/boxes.js';
import { invert, multiply, type AffineTransform, type Rect } from '../geometry.js';
import { NodeHandle } from '../scene/handle.js';
import type { Node } from '../scene/node.js';
import { move } from '../scene/placement.js';
import { composeWithin, matrixWithin } from '../scene/within.js';
import { fitBox } from '../tiles/fit-box.js';
import {
  asShape,
  checkObstacle,
  shapesAround,
  type Obstacle,
  type ShapeSource,
  type Walled,
} from '../tiles/obstacles.js';
import { moveShape, reachesInto, type MapShape } from '../tiles/shapes.js';
import { edgesOfAll, SKIN } from '../tiles/sweep.js';
import type { Bodies } from './bodies.js';
import { BoxIndex } from './box-index.js';
import { WallBoxes } from './wall-boxes.js';

const SUBJECT = 'Colliders.separate';

/** Some shapes in a space of their own. */
class Placed {
  source: ShapeSource | null = null;
  readonly toSpace = newMatrix();
  readonly toOwn = newMatrix();
}

/** The obstacles of one call. */
class Walls {
  space: Node | null = null;
  /** The nearest node that holds both that and the map or layer being added. */
  private top: Node | null = null;
  private readonly placed: Placed[] = [];
  private count = 0;
  /** Rectangles and objects, in the set's space, and then whatever else can be asked for shapes. */
  private readonly loose: MapShape[] = [];
  private readonly others: Obstacle[] = [];
  private readonly index = new BoxIndex();
  private visit: ((shape: MapShape) => void) | null = null;
  private readonly boxes = new WallBoxes();
  private readonly box = newBox();
  private readonly moved = newBox();
  private readonly area = newBox();
  private readonly ownArea = newBox();
  private readonly wall = newBox();
  private readonly toSpace = newMatrix();
  /** That of the shapes being visited. Null for those in the set's space. */
  private matrix: AffineTransform | null = null;

  add(obstacle: Obstacle): void {
    if (obstacle instanceof NodeHandle && '$forEachSolid' in obstacle) {
      const node = obstacle as unknown as Node & Walled;
      this.top = this.space;
      while (this.top && !composeWithin(this.top, node, this.toSpace)) this.top = this.top.parent;
      if (!this.top)
        fail('INVALID_ARGUMENT', SUBJECT, `${node.$describe()} is not in the same tree as the set's space.`);
      node.$forEachSolid(this.addSolid);
    } else if ('getCollisionShapes' in checkObstacle(SUBJECT, obstacle)) {
      this.others.push(obstacle);
    } else {
      this.loose.push(asShape(SUBJECT, obstacle as Rect));
    }
  }

  /** Call it once all are added. */
  finish(): void {
    this.index.fill(this.loose);
  }

  clear(): void {
    while (this.count) this.placed[--this.count].source = null;
    this.loose.length = this.others.length = 0;
    this.space = this.top = this.visit = null;
  }

  pushOut(bodies: Bodies, node: Node): void {
    const { box, moved, toSpace: matrix } = this;
    bodies.known.get(node)!.findBox(this.space!, box);
    if (!this.findBoxes(false).count) return;
    copyBox(moved, box);
    if (!(this.findBoxes(true).arePlain && this.boxes.pushOut(moved)) && !this.fit()) return;
    composeWithin(this.space, node.parent, matrix);
    if (!invertInto(matrix, matrix)) return;
    const position = move(node);
    heap.f64[position]! += matrix.a * (moved.x - box.x) + matrix.c * (moved.y - box.y);
    heap.f64[position + 1]! += matrix.b * (moved.x - box.x) + matrix.d * (moved.y - box.y);
  }

  /** One with a scale of 0 stops nothing. */
  private readonly addSolid = (owner: Node, source: ShapeSource | readonly MapShape[]): void => {
    const placed = (this.placed[this.count] ??= new Placed());
    const { toSpace, toOwn } = placed;
    composeWithin(this.top, owner, toSpace);
    if (this.top !== this.space) {
      const fromTop = invert(matrixWithin(this.top!, this.space!)!);
      if (!fromTop) return;
      Object.assign(toSpace, multiply(fromTop, toSpace));
    }
    if (!invertInto(toOwn, toSpace)) return;
    if (!('forEachIn' in source))
      return void this.loose.push(...source.map((shape) => moveShape(shape, toSpace)));
    placed.source = source;
    this.count++;
  };

  /** The walls that the box overlaps or, if it looks `around`, that lie within its own size of it. */
  private findBoxes(around: boolean): WallBoxes {
    const { box, area } = this;
    const margin = around ? Math.max(box.width, box.height) : -SKIN;
    area.x = box.x - margin;
    area.y = box.y - margin;
    area.width = Math.max(box.width + 2 * margin, 0);
    area.height = Math.max(box.height + 2 * margin, 0);
    this.boxes.clear();
    this.forEachInArea(this.addBox);
    return this.boxes;
  }

  private readonly addBox = (shape: MapShape): void => {
    const { matrix, wall } = this;
    const { kind, points } = shape;
    const isUpright = !matrix || (matrix.b === 0 && matrix.c === 0);
    if (matrix) mapBox(wall, matrix, shape);
    else copyBox(wall, shape);
    const isPlain = kind === 'rectangle' && (points[0].x === points[1].x || points[0].y === points[1].y);
    this.boxes.add(wall, isUpright && isPlain && Math.min(wall.width, wall.height) > SKIN);
  };

  /** The general way, for shapes of any kind. It sets `moved`, or says that the box has to stay. */
  private fit(): boolean {
    const shapes: MapShape[] = [];
    this.forEachInArea((shape) => shapes.push(this.matrix ? moveShape(shape, this.matrix) : shape));
    const fit = fitBox(this.box, edgesOfAll(shapes));
    if (!fit) return false;
    this.moved.x = fit.x;
    this.moved.y = fit.y;
    return true;
  }

  private readonly visitLoose = (index: number): void => {
    if (reachesInto(this.loose[index], this.area)) this.visit!(this.loose[index]);
  };

  private forEachInArea(visit: (shape: MapShape) => void): void {
    const { area, others } = this;
    for (let i = 0; i < this.count; i++) {
      const { source, toSpace, toOwn } = this.placed[i];
      this.matrix = toSpace;
      source!.forEachIn(mapBox(this.ownArea, toOwn, area), visit);
    }
    this.matrix = null;
    this.visit = visit;
    this.index.forEachNear(area, this.visitLoose);
    if (others.length) for (const shape of shapesAround(SUBJECT, area, 0, others)) visit(shape);
  }
}

/** False if there is no inverse. */
function invertInto(out: AffineTransform, { a, b, c, d, tx, ty }: AffineTransform): boolean {
  const determinant = a * d - b * c;
  out.a = d / determinant;
  out.b = -b / determinant;
  out.c = -c / determinant;
  out.d = a / determinant;
  out.tx = (c * ty - d * tx) / determinant;
  out.ty = (b * tx - a * ty) / determinant;
  return determinant !== 0;
}

let spare: Walls | undefined;

export function pushOutOfWalls(bodies: Bodies, obstacles: Obstacle | readonly Obstacle[]): void {
  // A game's own obstacle may call this again.
  const walls = spare ?? new Walls();
  spare = undefined;
  walls.space = bodies.space;
  bodies.readers++;
  try {
    if (Array.isArray(obstacles)) for (const obstacle of obstacles as Obstacle[]) walls.add(obstacle);
    else walls.add(obstacles as Obstacle);
    walls.finish();
    for (let index = 0, end = bodies.nodes.length; index < end; index++) {
      const node = bodies.nodeAt(index);
      if (node && node !== bodies.space) walls.pushOut(bodies, node);
    }
  } finally {
    bodies.readers--;
    walls.clear();
    spare = walls;
  }
}
