// Spine skeletons the size of a boss: each a starfish of 76 bones and 750 triangles, in 15 weighted meshes and 15 regions.

import { fillDisc, paint } from '../page/art.js';
import { FRAME_SECONDS, VIEW, type Kit, type Step } from '../page/kit.js';

const ARMS = 15;
const BONES_AN_ARM = 5;
const ARM = { length: 110, width: 32, columns: 6, rows: 4 };
const BONE_LENGTH = ARM.length / BONES_AN_ARM;
const COLUMNS = 5;

const ATLAS = `page.png
size: 256, 128
filter: Linear, Linear
arm
bounds: 2, 2, 220, 64
bud
bounds: 2, 70, 40, 40
`;

const range = (count: number): number[] => [...Array(count).keys()];

function paintPage(): ImageBitmap {
  return paint(256, 128, (pen) => {
    for (const i of range(12))
      fillDisc(pen, 34 + i * 15.5, 34, 30 - i * 1.2, `hsl(${20 + i * 3} 70% ${45 + i * 2}%)`);
    fillDisc(pen, 22, 90, 18, '#ffd9a0');
  });
}

/** A grid whose vertices are each weighted to two of the arm's bones. */
function armMesh(firstBone: number): object {
  const { length, width, columns, rows } = ARM;
  const uvs = range(rows + 1).flatMap((row) =>
    range(columns + 1).map((column) => [column / columns, row / rows] as const),
  );
  const vertices = uvs.flatMap(([u, v]) => {
    const along = u * (BONES_AN_ARM - 1);
    const near = Math.min(Math.floor(along), BONES_AN_ARM - 2);
    const from = (bone: number): number[] => [
      firstBone + bone,
      u * length - bone * BONE_LENGTH,
      (0.5 - v) * width,
    ];
    return [2, ...from(near), near + 1 - along, ...from(near + 1), along - near];
  });
  const triangles = range(rows * columns).flatMap((cell) => {
    const corner = cell + Math.floor(cell / columns);
    return [0, 1, columns + 1, columns + 1, 1, columns + 2].map((step) => corner + step);
  });
  return { type: 'mesh', path: 'arm', uvs: uvs.flat(), vertices, triangles };
}

function skeletonJson(): string {
  const bones = range(ARMS).flatMap((arm) =>
    range(BONES_AN_ARM).map((i) => ({
      name: `${arm}.${i}`,
      ...(i
        ? { parent: `${arm}.${i - 1}`, x: BONE_LENGTH }
        : { parent: 'root', rotation: (arm * 360) / ARMS }),
    })),
  );
  const slots = range(ARMS).flatMap((arm) => [
    { name: `arm ${arm}`, bone: `${arm}.0`, shows: armMesh(1 + arm * BONES_AN_ARM) },
    { name: `bud ${arm}`, bone: `${arm}.4`, shows: { path: 'bud', x: 18, width: 20, height: 20 } },
  ]);
  const sway = (i: number): object => ({
    rotate: range(9).map((key) => ({ time: key / 4, value: 18 * Math.sin((key * Math.PI) / 4 + i) })),
  });
  return JSON.stringify({
    skeleton: { spine: '4.3.00' },
    bones: [{ name: 'root' }, ...bones],
    slots: slots.map(({ name, bone }) => ({ name, bone, attachment: name })),
    skins: [
      {
        name: 'default',
        attachments: Object.fromEntries(slots.map(({ name, shows }) => [name, { [name]: shows }])),
      },
    ],
    animations: { sway: { bones: Object.fromEntries(bones.map(({ name }, i) => [name, sway(i)])) } },
  });
}

export default async function skeletons(kit: Kit, { count }: { count: number }): Promise<Step> {
  const layer = kit.layer();
  kit.show(layer);
  const add = await kit.skeletons!(layer, { json: skeletonJson(), atlas: ATLAS, page: paintPage() });
  const rows = Math.ceil(count / COLUMNS);
  for (const i of range(count)) {
    const x = (((i % COLUMNS) + 0.5) * VIEW.width) / COLUMNS;
    const y = 40 + ((Math.floor(i / COLUMNS) + 0.5) * (VIEW.height - 80)) / rows;
    add(x, y).setAnimation(0, 'sway', true).trackTime = i * 5 * FRAME_SECONDS;
  }
  return () => {};
}
