import { DrawNode, Layer, type NodePointerEvent } from 'zelkova2d';
import { PAPER } from '../palette.js';
import { within } from '../../scenes/geometry.js';

const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  down: ['ArrowDown', 'KeyS'],
  up: ['ArrowUp', 'KeyW'],
};
const STICK_RADIUS = 90;
const DEAD_ZONE = 12;

/** Steering by keys, or by a thumbstick that appears wherever the screen is pressed. */
export class Controls extends Layer {
  private readonly stick = new DrawNode();
  private readonly knob = new DrawNode();
  private pointerId: number | undefined;

  constructor() {
    super();
    this.stick.drawCircle({ x: 0, y: 0 }, STICK_RADIUS, {
      fill: { ...PAPER, a: 25 },
      stroke: { ...PAPER, a: 110 },
      lineWidth: 3,
    });
    this.knob.drawCircle({ x: 0, y: 0 }, 40, { fill: { ...PAPER, a: 150 } });
    this.stick.addChild(this.knob);
    this.addChild(this.stick);
    this.release();

    this.on('pointerdown', (event) => this.steer(event));
    this.on('pointermove', (event) => this.steer(event));
    for (const type of ['pointerup', 'pointercancel'] as const) {
      this.on(type, (event) => {
        if (event.pointerId === this.pointerId) this.release();
      });
    }
  }

  /** Where the player is steering, in radians, if anywhere. */
  heading(): number | undefined {
    const { knob } = this;
    if (Math.hypot(knob.x, knob.y) > DEAD_ZONE) return Math.atan2(knob.y, knob.x);
    const x = this.held(KEYS.right) - this.held(KEYS.left);
    const y = this.held(KEYS.up) - this.held(KEYS.down);
    return x || y ? Math.atan2(y, x) : undefined;
  }

  release(): void {
    this.pointerId = undefined;
    this.stick.visible = false;
    this.knob.setPosition(0, 0);
  }

  /** The first finger down has the stick. Once it lifts, any other finger that moves takes over. */
  private steer(event: NodePointerEvent): void {
    if (this.pointerId === undefined && event.button === 0) {
      this.pointerId = event.pointerId;
      this.stick.setPosition(event.x, event.y);
      this.stick.visible = true;
    }
    if (event.pointerId !== this.pointerId) return;
    this.knob.setPosition(within(STICK_RADIUS, this.stick.convertToNodeSpace(event)));
  }

  private held(codes: string[]): number {
    return codes.some((code) => this.stage?.input.isKeyDown(code)) ? 1 : 0;
  }
}
