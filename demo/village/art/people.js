// The villagers, and the things that they leave lying about.
import { Pixels } from './pixels.js';

const INK = '#33232b';

/** Facing down, up and right. h is hair, s skin, e an eye, c a coat and t its trim. Capitals are in shade. */
const BODIES = [
  `..hhhhhh.. .hhhhhhhH. hhhhhhhhHH hhhshhhhHH hhssssshHH HsessssesH HsessssesH .rssssssr. ..SSSSSS..
   .cttttttC. ccccctcCCC ccccctcCCC sCccccCCCs .CCCCCCCC.`,
  `..hhhhhh.. .hhhhhhhH. hhhhhhhhHH hhhhhhhhHH hhhhhhhHHH hhhhhhhHHH HhhhhhHHHH .HHHHHHHH. ..SSSSSS..
   .cttttttC. cccccccCCC cccccccCCC sCccccCCCs .CCCCCCCC.`,
  `..hhhhhh.. .hhhhhhhh. hhhhhhhhhh hhhhhhhshh hhhhhssss. Hhhhssses. HHhSssses. .HHSssrss. ...SSSSS..
   ..tttttt.. .tCccccc.. ..CcCCcc.. ..CcsScc.. ..CCCCCC..`,
];
/** Standing, one step, standing, and the other step. */
const LEGS = [
  [
    '..pp..pp.. ..pp..pp.. ..bb..bb..',
    '..pp..pp.. ..pp..bb.. ..pp...... ..bb......',
    '..pp..pp.. ..bb..pp.. ......pp.. ......bb..',
  ],
  [
    '...ppp.... ...ppp.... ...bbbb...',
    '..ppppp... ..pp.ppp.. .bp...pp.. .bb...bbb.',
    '...pppp... ..pp.pp... ..pp.pp... ..bb.bbb..',
  ],
];
const LOOKS = [
  { h: '#b4582f', H: '#873d28', s: '#f8cfa4', S: '#dba67f', c: '#4f86c6', C: '#3a629c', t: '#e2574c' },
  { h: '#e6e2dc', H: '#b3aeb5', s: '#f0c39c', S: '#d19c78', c: '#9a64a8', C: '#734a86', t: '#fbe485' },
  { h: '#43303a', H: '#2f222c', s: '#b57a52', S: '#8f5a3e', c: '#fff6e0', C: '#d8c7ab', t: '#5aa051' },
  { h: '#f2c253', H: '#cc9138', s: '#f8cfa4', S: '#dba67f', c: '#3f8f78', C: '#2d6a5e', t: '#fff6e0' },
];

/** Frames of 16 by 24. A row for each person holds four steps facing down, four up and four right. */
export function people() {
  const sheet = new Pixels(16 * 12, 24 * LOOKS.length);
  for (const [row, look] of LOOKS.entries()) {
    const colors = { ...look, e: INK, r: '#ef9a86', p: '#54465c', b: '#6b4630' };
    for (let frame = 0; frame < 12; frame++) {
      const [facing, step] = [frame >> 2, [0, 1, 0, 2][frame % 4]];
      const top = step ? 3 : 4;
      const person = new Pixels(16, 24)
        .sketch(3, top, BODIES[facing], colors)
        .sketch(3, top + 14, LEGS[facing >> 1][step], colors);
      sheet.paste(frame * 16, row * 24, person.outline(INK).shadow(8, 21.5, 6.5, 2.5));
    }
  }
  return sheet;
}

const ITEM_COLORS = {
  r: '#e2574c',
  R: '#b03d3c',
  w: '#fff6e0',
  W: '#dccbb0',
  g: '#5aa051',
  b: '#6b4630',
  y: '#fbe485',
  Y: '#e09d3c',
  c: '#8fe0e6',
  C: '#4a9fc4',
};
const ITEMS = {
  apple: '...bgg. .rrbrr. rwrrrrR rrrrrrR rrrrrRR .rRRRR.',
  mushroom: '..rrrr.. .rwrrwR. rrrrrrRR RwRRRwRR ...wW... ...wW...',
  key: '.yyy..... yY.yyyyyy yY.YYYyYy .YYY..Y.Y',
  acorn: '...b... .bbbbb. bbbbbbb .yYYYY. .yYYYY. ..YYY.. ...Y...',
  shell: '..www.. .wWwWw. wWwWwWw wWwWwWw .wWwWw. ..WWW..',
  gem: '.cwccC. cwcccCC CcccCCC .CcCCC. ..CCC.. ...C...',
};

export function item(name) {
  return new Pixels(16, 16).sketch(4, 5, ITEMS[name], ITEM_COLORS).outline(INK).shadow(8, 13, 5, 2);
}

/** A white light that fades to its edge. */
export function glow() {
  return new Pixels(64, 64).oval(
    32,
    32,
    32,
    32,
    (u, v) => `rgb(255 255 255 / ${((1 - u * u - v * v) ** 2).toFixed(3)})`,
  );
}
