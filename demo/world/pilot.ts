import { Camera, Controls, Layer, panAndZoom, type Node, type Point } from 'zelkova2d';

/** The least zoom bounds how many sprites can be in view, and so the time that drawing takes. */
export const ZOOM = { min: 0.4, max: 1.6, first: 0.8 };
/** In stage units a second. */
const KEY_SPEED = 600;
const TOUR_SPEED = 70;
/** Radians a second. */
const TOUR_TURN = 0.02;

/** Steers a camera over a square world, by drags, pinches, the wheel and keys. */
export class Pilot extends Layer {
  readonly camera: Camera;
  /** While true, it drifts by itself. Steering by hand ends that. */
  isTouring = false;

  private controls!: Controls<'pan'>;
  private heading = 3.4;

  constructor(
    world: Node,
    private readonly side: number,
  ) {
    super();
    this.name = 'pilot';
    const bounds = { x: 0, y: 0, width: side, height: side };
    this.camera = this.addChild(world).addChild(new Camera({ zoom: ZOOM.first, bounds }));

    panAndZoom(this.camera, { minZoom: ZOOM.min, maxZoom: ZOOM.max });
    this.on('pointermove', ({ button }) => (this.isTouring &&= button < 0));
    this.schedule((dt) => this.steer(dt));
  }

  override onEnter(): void {
    this.controls = new Controls(this.stage!, { pan: ['wasd', 'arrows', 'dpad', 'stick:left'] });
  }

  /** Jumps to a point of the world. */
  lookAt(point: Point): void {
    this.isTouring = false;
    this.camera.lookAt(point);
  }

  private steer(dt: number): void {
    const { x, y } = this.controls.getVector('pan');
    if (x || y) {
      this.isTouring = false;
      this.pan(x * KEY_SPEED * dt, y * KEY_SPEED * dt);
    } else if (this.isTouring) {
      this.heading += TOUR_TURN * dt;
      this.pan(Math.cos(this.heading) * TOUR_SPEED * dt, Math.sin(this.heading) * TOUR_SPEED * dt);
    }
  }

  /** In stage units. */
  private pan(across: number, up: number): void {
    const { camera, side } = this;
    const x = camera.x + across / camera.zoom;
    const y = camera.y + up / camera.zoom;
    camera.lookAt({ x, y });
    // Stopped by an edge, a tour turns towards the middle.
    if (camera.x !== x || camera.y !== y) this.heading = Math.atan2(side / 2 - y, side / 2 - x);
  }
}
