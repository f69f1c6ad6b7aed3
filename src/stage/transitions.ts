import { notNegative, reject } from '../checks.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import type { Clip } from '../draw/content.js';
import { invert, transformPoint, transformRect, type AffineTransform, type Rect } from '../geometry.js';
import { rectContainsPoint } from '../rects.js';
import { LayerColor } from '../nodes/layer-color.js';
import type { Scene } from '../nodes/scene.js';
import { CLOSE, LINE, MOVE } from '../draw/contours.js';
import { edgesOf } from '../draw/edges.js';
import { setGroup } from '../scene/content.js';
import { addPart } from '../scene/parts.js';
import type { Transition } from './director.js';
import type { Stage } from './stage.js';

const DIRECTIONS = { left: [-1, 0], right: [1, 0], up: [0, 1], down: [0, -1] } as const;

/** Each overlay plays the transition once more, and only the first may darken the stage. */
const curtained = /* @__PURE__ */ new WeakSet<Stage>();

/** Fades the old scene out to a colour, black by default, and the new one in from it. */
export function fadeTransition(seconds: number, color: ColorValue = { r: 0, g: 0, b: 0 }): Transition {
  notNegative('fadeTransition', 'the duration', seconds);
  const { css } = new Pigment('fadeTransition', 'the colour', color);
  return {
    duration: seconds,
    begin(stage, from, to) {
      const curtain = new LayerColor(css);
      const opacity = curtained.has(stage) ? 0 : curtain.opacity;
      curtained.add(stage);
      addPart(stage.root, curtain).attr({ globalZOrder: Number.MAX_VALUE, pickable: false });
      return {
        update(progress) {
          curtain.opacity = opacity * (1 - Math.abs(2 * progress - 1));
          if (isUsable(from)) from.visible = progress < 0.5;
          if (isUsable(to)) to.visible = progress >= 0.5;
        },
        end() {
          curtain.destroy();
          curtained.delete(stage);
          for (const scene of [from, to]) if (isUsable(scene)) scene.visible = true;
        },
      };
    },
  };
}

/** The new scene pushes the old one off the stage. Both move in the direction given. */
export function slideTransition(
  seconds: number,
  direction: 'left' | 'right' | 'up' | 'down' = 'left',
): Transition {
  notNegative('slideTransition', 'the duration', seconds);
  if (!Object.hasOwn(DIRECTIONS, direction))
    reject('slideTransition', 'the direction', 'left, right, up or down', direction);
  const [stepX, stepY] = DIRECTIONS[direction];
  return {
    duration: seconds,
    begin(stage, from, to) {
      const leaving = from && slider(stage, from, stepX, stepY);
      const arriving = to && slider(stage, to, stepX, stepY);
      return {
        update(progress) {
          const eased = 1 - (1 - progress) ** 2;
          const slid = eased + toPixelEdge(stage, eased, stepX, stepY);
          leaving?.move(slid);
          arriving?.move(slid - 1);
        },
        end() {
          leaving?.release();
          arriving?.release();
        },
      };
    },
  };
}

/** How many stages further the scenes must slide to meet between two pixels, so that no seam shows. */
function toPixelEdge(stage: Stage, stages: number, stepX: number, stepY: number): number {
  if (!stage.canvas) return 0;
  const { x, y, width, height } = stage.getViewportRect();
  const [start, length, step] = stepX ? [x, width, stepX] : [y, height, stepY];
  const edge = start + (step > 0 ? stages : 1 - stages) * length;
  return length && ((Math.round(edge) - edge) * step) / length;
}

/** Moves a scene by whole stages, clipped to its share of the screen so that a wide world does not cover the other. */
function slider(
  stage: Stage,
  scene: Scene,
  stepX: number,
  stepY: number,
): { move(stages: number): void; release(): void } {
  const { x, y } = scene;
  const slide = { scene, x: 0, y: 0 };
  const context = stage.$context;
  context.slides = [...context.slides, slide];
  // A camera may have moved, scaled or turned the scene since it was slid.
  const clip = (): void => {
    if (!isUsable(scene)) return;
    const toScene = invert(scene.getNodeToParentTransform());
    if (toScene)
      setGroup(scene, { clip: clipTo({ ...slide, width: stage.width, height: stage.height }, toScene) });
  };
  context.phases.beforeDraw.add(clip);
  return {
    move(stages) {
      slide.x = stages * stepX * stage.width;
      slide.y = stages * stepY * stage.height;
      if (isUsable(scene)) scene.setPosition(x + slide.x, y + slide.y);
      clip();
    },
    release() {
      context.slides = context.slides.filter((other) => other !== slide);
      context.phases.beforeDraw.delete(clip);
      if (!isUsable(scene)) return;
      scene.setPosition(x, y);
      setGroup(scene, undefined);
    },
  };
}

function clipTo(box: Rect, toScene: AffineTransform): Clip {
  const corner = (across: number, up: number): number[] => {
    const { x, y } = transformPoint(toScene, box.x + across * box.width, box.y + up * box.height);
    return [x, y];
  };
  const fromScene = invert(toScene)!;
  return {
    contours: [
      MOVE,
      ...corner(0, 0),
      LINE,
      ...corner(1, 0),
      LINE,
      ...corner(1, 1),
      LINE,
      ...corner(0, 1),
      CLOSE,
    ],
    inverted: false,
    edgesOf,
    boxy: !toScene.b && !toScene.c,
    contains: (x, y) => rectContainsPoint(box, transformPoint(fromScene, x, y)),
    bounds: () => transformRect(toScene, box),
  };
}

function isUsable(scene: Scene | null): scene is Scene {
  return scene !== null && !scene.isDestroyed();
}
