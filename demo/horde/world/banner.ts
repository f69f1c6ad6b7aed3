import { LayerColor, Mesh, Node, type Atlas } from 'zelkova2d';

const POLE = { width: 3, height: 92 };
/** The cloth is cut into upright strips, each of two triangles. */
const STRIPS = 16;
const WAVE = { height: 6, length: 46, speed: 70 };

/** The banner that marks where the night began. Its position is the foot of its pole. */
export class Banner extends Node {
  private readonly cloth: Mesh;
  private seconds = 0;

  constructor(atlas: Atlas) {
    super();
    this.name = 'banner';
    // Each edge of a strip has a vertex at the top, and then one at the bottom.
    const edges = [...Array(STRIPS + 1).keys()];
    this.cloth = this.addChild(
      new Mesh(atlas.getFrame('banner'), {
        positions: new Float32Array(edges.length * 4),
        uvs: new Float32Array(edges.flatMap((edge) => [edge / STRIPS, 0, edge / STRIPS, 1])),
        indices: new Uint16Array(
          edges.slice(1).flatMap((edge) => [-2, -1, 0, 0, -1, 1].map((at) => edge * 2 + at)),
        ),
        colors: new Uint8Array(edges.length * 8).fill(255),
      }),
    );
    this.cloth.y = POLE.height - 2;
    this.addChild(new LayerColor('#c9a36a', POLE.width, POLE.height)).x = -POLE.width / 2;
    this.update(0);
    this.scheduleUpdate();
  }

  /** A wave runs out along the cloth, which is darker where it slopes away from the moon. */
  override update(dt: number): void {
    const { positions, colors, picture } = this.cloth;
    this.seconds += dt;
    for (let vertex = 0; vertex < positions.length / 2; vertex++) {
      const along = (vertex >> 1) / STRIPS;
      const drop = (vertex % 2) * picture.height;
      const phase =
        (2 * Math.PI * (along * picture.width + drop / 4 - this.seconds * WAVE.speed)) / WAVE.length;
      positions[vertex * 2] = along * picture.width;
      positions[vertex * 2 + 1] = (Math.sin(phase) * WAVE.height - 4) * along - drop;
      colors!.fill(210 + 45 * Math.cos(phase), vertex * 4, vertex * 4 + 3);
    }
    this.cloth.invalidate();
  }
}
