// Still sprites over a large area, of which a camera sees some.

import { WorldLayout } from '../../../demo/scenes/world-layout.js';
import { SPRITE_SIZE, VIEW, type Kit } from '../../page/kit.js';

const INDEXING_FRAMES = 33;

/** zelkova2d indexes a world over its first frames. Only a level's life times those; other scenes time what follows. */
export function finishIndexing(kit: Kit): void {
  if (kit.cullsItself) for (let i = 0; i < INDEXING_FRAMES; i++) kit.render();
}

export class Scenery {
  readonly layout: WorldLayout;
  readonly layer: unknown;
  readonly sprites: unknown[] = [];
  private readonly x: Float64Array;
  private readonly y: Float64Array;
  /** 1 for each sprite that is visible. Absent if the benchmark does not cull for this engine. */
  private readonly shown: Uint8Array | undefined;

  constructor(
    private readonly kit: Kit,
    private readonly texture: unknown,
    count: number,
    scan: boolean,
  ) {
    this.layout = new WorldLayout({ ...VIEW, count });
    this.layer = kit.layer();
    this.x = new Float64Array(count);
    this.y = new Float64Array(count);
    this.shown = scan && !kit.cullsItself ? new Uint8Array(count) : undefined;
    this.layout.forEachPlace((x, y, i) => {
      this.x[i] = x;
      this.y[i] = y;
    });
  }

  /** Adds this many more of the sprites. */
  build(count: number): void {
    const { kit, sprites } = this;
    for (let i = sprites.length, end = i + count; i < end; i++) {
      sprites.push(kit.add(this.layer, this.texture, this.x[i]!, this.y[i]!));
      if (this.shown) kit.setVisible!(sprites[i], false);
    }
  }

  /** Shows what the layout's camera sees, scaled about the middle of the view. */
  look(zoom: number): void {
    const centreX = VIEW.width / 2 - this.layout.layerX;
    const centreY = VIEW.height / 2 - this.layout.layerY;
    this.kit.scroll(this.layer, VIEW.width / 2 - centreX * zoom, VIEW.height / 2 - centreY * zoom, zoom);
    if (this.shown) this.scan(this.shown, centreX, centreY, zoom);
  }

  /**
   * Culls as cheaply as a game can without a spatial index: it reads packed positions, with no branch for random
   * places to defeat, and calls the engine only when a sprite comes or goes.
   */
  private scan(shown: Uint8Array, centreX: number, centreY: number, zoom: number): void {
    const { x, y } = this;
    const reachX = (VIEW.width / zoom + SPRITE_SIZE) / 2;
    const reachY = (VIEW.height / zoom + SPRITE_SIZE) / 2;
    for (let i = 0; i < shown.length; i++) {
      const visible = +(Math.abs(x[i]! - centreX) < reachX) & +(Math.abs(y[i]! - centreY) < reachY);
      if (visible === shown[i]) continue;
      shown[i] = visible;
      this.kit.setVisible!(this.sprites[i], visible === 1);
    }
  }
}
