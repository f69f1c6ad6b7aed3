// A drawing laid over the game's canvas, whose own pixels are never touched. Its units are the stage's.
// While picking, it also takes the pointer, so that the game does not get it.
import type { Node, Point, Rect, Stage } from '../index.js';
import { setAttribute, shadowHost, svg } from './elements.js';
import { isOn } from './labels.js';
import { boxPath, rectPath } from './overlay-shapes.js';
import type { Aim } from './picking.js';
import { OVERLAY_CSS } from './styles.js';

const LAYERS = ['repaints', 'bounds', 'other', 'hovered', 'selected'] as const;
type Layer = (typeof LAYERS)[number];

/** What a page might listen for on the document, and take for a click on the game. */
const PRESS_EVENTS = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'touchstart', 'touchend', 'click'];

/** Clicks this close together, in CSS pixels, are on the same spot. */
const SAME_SPOT = 10;

export interface PickHandlers {
  onPick(aim: Aim): void;
  /** The mouse has left the spot where it picked. */
  onMoveAway(): void;
}

export class Overlay {
  readonly host: HTMLElement;
  /** Where the pointer is, while picking. */
  pointer: Aim | null = null;
  /** In the window's coordinates. */
  private lastClick: Point | null = null;
  private hasPicked = false;
  private readonly paths = LAYERS.map((layer) => svg('path', { class: layer }));
  private readonly space = svg('g', { transform: 'scale(1 -1)' }, ...this.paths);
  private readonly picture = svg('svg', { preserveAspectRatio: 'none', 'aria-hidden': 'true' }, this.space);
  private readonly stage: Stage;
  private readonly canvas: HTMLCanvasElement;

  constructor(stage: Stage, canvas: HTMLCanvasElement, { onPick, onMoveAway }: PickHandlers) {
    this.stage = stage;
    this.canvas = canvas;
    const { picture } = this;
    this.host = shadowHost('zelkova2d-overlay', OVERLAY_CSS, picture);
    for (const type of PRESS_EVENTS) picture.addEventListener(type, (event) => event.stopPropagation());
    const track = (event: PointerEvent): void => {
      this.pointer = event.type === 'pointermove' ? this.locate(event) : null;
      // A finger leaves after every tap, so for touch, picking stays on.
      if (this.hasPicked && !this.pointer?.again && event.pointerType !== 'touch') onMoveAway();
    };
    picture.addEventListener('pointermove', track);
    picture.addEventListener('pointerleave', track);
    picture.addEventListener('click', (event) => {
      const aim = this.locate(event);
      this.lastClick = { x: event.clientX, y: event.clientY };
      this.hasPicked = true;
      this.pointer = null;
      onPick(aim);
    });
  }

  set picking(value: boolean) {
    this.picture.classList.toggle('picking', value);
    this.pointer = null;
    this.hasPicked = false;
    this.outline('hovered', []);
  }

  /** Moves to where the canvas's picture is now, and takes on its mapping. */
  follow(): void {
    const { stage, canvas, picture } = this;
    const box = pictureBox(canvas);
    picture.style.display = box ? '' : 'none';
    if (!box) return;
    Object.assign(picture.style, {
      left: `${box.x}px`,
      top: `${box.y}px`,
      width: `${box.width}px`,
      height: `${box.height}px`,
    });
    const view = stage.getViewportRect();
    const unitX = stage.width / view.width;
    const unitY = stage.height / view.height;
    const viewBox = [
      -view.x * unitX,
      (view.y - canvas.height) * unitY,
      canvas.width * unitX,
      canvas.height * unitY,
    ];
    setAttribute(picture, 'viewBox', viewBox.join(' '));
  }

  /** Draws the boxes of those of these nodes that are on the stage. */
  outline(layer: Layer, nodes: readonly (Node | null)[]): void {
    this.setPath(
      layer,
      nodes.map((node) => (isOn(this.stage, node) ? boxPath(node) : '')),
    );
  }

  shadeRepaints(rects: readonly Rect[]): void {
    this.setPath('repaints', rects.map(rectPath));
  }

  private setPath(layer: Layer, shapes: string[]): void {
    setAttribute(this.paths[LAYERS.indexOf(layer)]!, 'd', shapes.join(''));
  }

  private locate({ clientX, clientY }: MouseEvent): Aim {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.space.getScreenCTM()!.inverse());
    const last = this.lastClick;
    return { x, y, again: last !== null && Math.hypot(clientX - last.x, clientY - last.y) <= SAME_SPOT };
  }
}

/** Where the window shows the canvas, inside its border and padding and after any CSS scaling. */
function pictureBox(canvas: HTMLCanvasElement): Rect | null {
  if (!canvas.offsetWidth || !canvas.offsetHeight) return null;
  const outer = canvas.getBoundingClientRect();
  const style = getComputedStyle(canvas);
  const edge = (side: string, scale: number): number =>
    scale *
    (parseFloat(style.getPropertyValue(`border-${side}-width`)) +
      parseFloat(style.getPropertyValue(`padding-${side}`)));
  const scaleX = outer.width / canvas.offsetWidth;
  const scaleY = outer.height / canvas.offsetHeight;
  const left = edge('left', scaleX);
  const top = edge('top', scaleY);
  return {
    x: outer.x + left,
    y: outer.y + top,
    width: outer.width - left - edge('right', scaleX),
    height: outer.height - top - edge('bottom', scaleY),
  };
}
