import { AnimatedSprite, Node, Sprite, tween, type Atlas } from 'zelkova2d';

const FADE_FLASH = tween(0.18, 1, 0, (amount, body) => (body.flashAmount = amount));

/** A body on its shadow. Its position is between its feet, which is what the crowd is sorted by. */
export class Figure extends Node {
  readonly body: AnimatedSprite;

  constructor(
    atlas: Atlas,
    /** Of the ground that it takes up. */
    readonly radius: number,
  ) {
    super();
    this.addChild(new Sprite(atlas.getFrame('shadow'))).scale = radius / 10;
    this.body = this.addChild(new AnimatedSprite(atlas, { secondsPerFrame: 0.07 }));
    this.body.setAnchorPoint(0.5, 0.1);
  }

  /** Moves by a step, and faces that way. */
  walk(across: number, up: number): void {
    this.setPosition(this.x + across, this.y + up);
    if (across) this.body.flippedX = across < 0;
  }

  flash(color: string): void {
    this.body.setFlash(color);
    this.body.runAction(FADE_FLASH);
  }
}
