// How feet get about among obstacles, seen from above.

import { moveBox, type Obstacle, type Point, type Rect, type Size } from 'zelkova2d';

/** How far to each side a walker who is stopped looks for a way past, nearest first. */
const SIDESTEPS = [2, -2, 4, -4, 6, -6, 8, -8];
/** How far a person's picture reaches beyond the feet. */
const BODY = { side: 4, below: 2, above: 18 };
const WALL = 16;

/** Four walls that keep the whole of a person on a map. */
export function edgesOf({ width, height }: Size): Rect[] {
  return [
    { x: BODY.side - WALL, y: 0, width: WALL, height },
    { x: width - BODY.side, y: 0, width: WALL, height },
    { x: 0, y: BODY.below - WALL, width, height: WALL },
    { x: 0, y: height - BODY.above, width, height: WALL },
  ];
}

/** How far a step takes the feet. They slide along walls, and slip round the end of a rail or a post. */
export function stride(feet: Rect, step: Point, obstacles: Obstacle[]): Point {
  const travel = (...moves: Point[]): Point => {
    const box = { ...feet };
    for (const move of moves) moveBox(box, move, obstacles);
    return { x: box.x - feet.x, y: box.y - feet.y };
  };
  const length = Math.hypot(step.x, step.y);
  const ahead = { x: step.x / length, y: step.y / length };
  const aside = (distance: number): Point => ({ x: -ahead.y * distance, y: ahead.x * distance });
  const progress = ({ x, y }: Point): number => x * ahead.x + y * ahead.y;

  const straight = travel(step);
  if (progress(straight) > length / 10) return straight;
  const way = SIDESTEPS.find((distance) => progress(travel(aside(distance), ahead)) > 0.99);
  return way ? travel(aside(Math.sign(way) * length)) : straight;
}
