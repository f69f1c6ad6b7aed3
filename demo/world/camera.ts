import { Layer, type Node, type NodePointerEvent, type Point } from 'zelkova2d';

/** The least zoom bounds how many sprites can be in view, and so the time that drawing takes. */
export const ZOOM = { min: 0.4, max: 1.6, first: 0.8 };
/** In stage units a second. */
const KEY_SPEED = 600;
const TOUR_SPEED = 70;
/** Radians a second. */
const TOUR_TURN = 0.02;

/** Looks at a square world by moving and scaling that one node. It follows drags, pinches, the wheel and keys. */
export class Camera extends Layer {
  /** The point of the world that is in the middle of the view. */
  readonly focus: Point;
  zoom = ZOOM.first;
  /** While true, it drifts by itself. Steering by hand ends that. */
  isTouring = false;

  private heading = 3.4;
  private readonly pointers = new Map<number, Point>();

  constructor(
    private readonly world: Node,
    private readonly side: number,
  ) {
    super();
    this.name = 'camera';
    this.focus = { x: side / 2, y: side / 2 };
    this.addChild(world);

    this.on('pointerdown', ({ pointerId, x, y }) => this.pointers.set(pointerId, { x, y }));
    this.on('pointermove', (event) => this.drag(event));
    this.on('pointerup', ({ pointerId }) => this.pointers.delete(pointerId));
    this.on('pointercancel', ({ pointerId }) => this.pointers.delete(pointerId));
    this.on('wheel', (event) => this.zoomAbout(event, Math.exp(-event.deltaY / 600)));
    this.schedule((dt) => {
      this.steer(dt);
      this.aim();
    });
  }

  /** Jumps to a point of the world. */
  lookAt({ x, y }: Point): void {
    this.isTouring = false;
    this.focus.x = x;
    this.focus.y = y;
  }

  private drag({ pointerId, x, y }: NodePointerEvent): void {
    const last = this.pointers.get(pointerId);
    if (!last) return;
    const other = [...this.pointers.values()].find((point) => point !== last);
    this.pointers.set(pointerId, { x, y });
    this.isTouring = false;
    if (!other) return this.pan(last.x - x, last.y - y);
    const spread = Math.hypot(last.x - other.x, last.y - other.y);
    if (spread > 0) this.zoomAbout(other, Math.hypot(x - other.x, y - other.y) / spread);
  }

  /** Zooms, and keeps what is under `point` there. */
  private zoomAbout(point: Point, factor: number): void {
    const x = point.x - this.stage!.width / 2;
    const y = point.y - this.stage!.height / 2;
    this.pan(x, y);
    this.zoom = clamp(this.zoom * factor, ZOOM.min, ZOOM.max);
    this.pan(-x, -y);
  }

  private steer(dt: number): void {
    const x = this.held('ArrowRight', 'KeyD') - this.held('ArrowLeft', 'KeyA');
    const y = this.held('ArrowUp', 'KeyW') - this.held('ArrowDown', 'KeyS');
    if (x || y) {
      this.isTouring = false;
      this.pan(x * KEY_SPEED * dt, y * KEY_SPEED * dt);
    } else if (this.isTouring) {
      this.heading += TOUR_TURN * dt;
      this.pan(Math.cos(this.heading) * TOUR_SPEED * dt, Math.sin(this.heading) * TOUR_SPEED * dt);
    }
  }

  private held(arrow: string, letter: string): number {
    const { input } = this.stage!;
    return input.isKeyDown(arrow) || input.isKeyDown(letter) ? 1 : 0;
  }

  /** In stage units. */
  private pan(x: number, y: number): void {
    this.focus.x += x / this.zoom;
    this.focus.y += y / this.zoom;
  }

  private aim(): void {
    const { focus, zoom, side } = this;
    const halfWidth = this.stage!.width / 2;
    const halfHeight = this.stage!.height / 2;
    const x = clamp(focus.x, halfWidth / zoom, side - halfWidth / zoom);
    const y = clamp(focus.y, halfHeight / zoom, side - halfHeight / zoom);
    // At an edge, a tour turns towards the middle.
    if (x !== focus.x || y !== focus.y) this.heading = Math.atan2(side / 2 - y, side / 2 - x);
    focus.x = x;
    focus.y = y;
    this.world.setScale(zoom);
    this.world.setPosition(halfWidth - focus.x * zoom, halfHeight - focus.y * zoom);
  }
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
