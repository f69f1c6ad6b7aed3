// Weapons, loot, scenery and the pictures on the cards.

import { hash } from '../../village/art/pixels.js';
import { INK, LINED, svg } from './creatures.js';

const SWORD = `
  <path d="M17 5H56L69 10L56 15H17Z" fill="#f4fbff" ${LINED}/>
  <path d="M18 10H67L55.8 14.3H18Z" fill="#9fd0ec"/>
  <path d="M5 8H15V12H5Z" fill="#8a4a2c" ${LINED}/>
  <path d="M14 1.5Q19 3 18.5 10Q19 17 14 18.5Z" fill="#ffd84d" ${LINED}/>
  <circle cx="4.5" cy="10" r="3" fill="#ffd84d" ${LINED}/>`;
const HEART = `
  <path d="M10 18Q1 12 1.5 6.5Q3 0 10 5Q17 0 18.5 6.5Q19 12 10 18Z" fill="#ff5c7a" ${LINED}/>
  <path d="M4.5 7Q5 5 7 5.5" fill="none" stroke="#ffd6de" stroke-width="1.5" stroke-linecap="round"/>`;

const gem = (light, middle, dark) => `
  <path d="M7 1L13 7L7 17L1 7Z" fill="${middle}" ${LINED}/>
  <path d="M7 2L7 7H2Z" fill="${light}"/><path d="M7 7H12.2L7 15.7Z" fill="${dark}"/>`;
const BLUE_GEM = gem('#e6ffff', '#4fe3f0', '#1e9fd0');

/** A disc with a colour at each share of its radius. */
const disc = (size, stops) =>
  svg(
    size,
    size,
    `<radialGradient id="g">${stops.map(([at, opacity]) => `<stop offset="${at}" stop-color="#fff" stop-opacity="${opacity}"/>`).join('')}</radialGradient>
    <circle cx="${size / 2}" cy="${size / 2}" r="${size / 2}" fill="url(#g)"/>`,
  );
const icon = (body) => svg(56, 56, body);
const swordAt = (degrees, scale) =>
  `<g transform="translate(28 28) rotate(${degrees}) scale(${scale}) translate(-35 -10)">${SWORD}</g>`;
const stroke = (path, color) =>
  `<path d="${path}" fill="none" stroke="${color}" stroke-width="3.5" stroke-linecap="round" stroke-linejoin="round"/>`;

export const THINGS = {
  sword: svg(70, 20, SWORD),
  streak: svg(
    16,
    32,
    `<linearGradient id="g" x2="0" y2="1">${[0, 0.9, 0.45, 0.15, 0].map((opacity, i) => `<stop offset="${[0, 0.12, 0.3, 0.65, 1][i]}" stop-color="#fff" stop-opacity="${opacity}"/>`).join('')}</linearGradient>
    <rect width="16" height="32" fill="url(#g)"/>`,
  ),
  banner: svg(
    64,
    38,
    `<path d="M1 2H62L50 19L62 36H1Z" fill="#d8405e" ${LINED}/>
    <path d="M4 6H54M4 32H54" stroke="#ffd84d" stroke-width="1.5"/>
    <g transform="translate(26 19) scale(.55) translate(-35 -10)">${SWORD}</g>`,
  ),
  gem: svg(14, 18, BLUE_GEM),
  'big-gem': svg(28, 36, `<g transform="scale(2)">${gem('#fffbe0', '#ffd84d', '#e8962b')}</g>`),
  heart: svg(20, 20, HEART),
  shadow: svg(24, 10, `<ellipse cx="12" cy="5" rx="11.5" ry="4.5" fill="#061418" opacity=".4"/>`),
  glow: disc(64, [
    [0, 1],
    [0.35, 0.45],
    [0.7, 0.1],
    [1, 0],
  ]),
  ring: disc(128, [
    [0.6, 0],
    [0.9, 0.45],
    [0.96, 1],
    [1, 0],
  ]),
  spark: svg(12, 12, '<path d="M6 0Q7 5 12 6Q7 7 6 12Q5 7 0 6Q5 5 6 0Z" fill="#fff"/>'),
  'card-blades': icon(swordAt(-45, 0.85) + swordAt(-135, 0.85)),
  'card-edge': icon(
    `${swordAt(-45, 0.85)}<path d="M16 4Q17 14 27 15Q17 16 16 26Q15 16 5 15Q15 14 16 4Z" fill="#ffd84d"/>`,
  ),
  'card-reach': icon(swordAt(-45, 0.95) + stroke('M8 26L26 8M17 7H27V17', '#ffd84d')),
  'card-whirl': icon(
    stroke('M6 28A22 22 0 0 1 30 6M50 28A22 22 0 0 1 26 50', '#7cc0ff') + swordAt(-45, 0.75),
  ),
  'card-thunder': icon(`<path d="M33 3L11 32H25L21 53L45 22H30Z" fill="#ffd84d" ${LINED}/>`),
  'card-boots': icon(
    `${stroke('M4 20H14M2 30H13', '#7cc0ff')}<path d="M20 9H37V30Q52 33 52 46H18Z" fill="#c07a45" ${LINED}/>
    <path d="M18 7H39V15H18ZM17 44H53V49H17Z" fill="#f3e2bd" stroke="${INK}"/>`,
  ),
  'card-lodestone': icon(
    `${stroke('M9 15Q1 28 9 41M47 15Q55 28 47 41', '#7cc0ff')}<g transform="translate(12.6 8) scale(2.2)">${BLUE_GEM}</g>`,
  ),
  'card-heart': icon(`<g transform="translate(4 4) scale(2.4)">${HEART}</g>`),
};

const TILE = 512;

/** A moor by night. Whatever crosses an edge is drawn at the other edge too, so that it tiles. */
export function ground() {
  let kind = 0;
  const scatter = (count, drawing) => {
    kind++;
    return Array.from({ length: count }, (_, i) => {
      const [x, y, size] = [hash(i, kind, 1) * TILE, hash(i, kind, 2) * TILE, 0.7 + hash(i, kind, 3) * 0.6];
      return [-TILE, 0, TILE]
        .flatMap((across) => [-TILE, 0, TILE].map((down) => `${x + across} ${y + down}`))
        .map((place) => `<g transform="translate(${place}) scale(${size})">${drawing}</g>`)
        .join('');
    }).join('');
  };
  const patch = (color) =>
    `<g fill="${color}"><ellipse rx="52" ry="24"/><ellipse cx="34" cy="14" rx="36" ry="17"/><ellipse cx="-26" cy="-14" rx="32" ry="16"/></g>`;
  const tuft = (color) => `<path d="M-5 0L-7-7L-2.5-2.5L0-10L2.5-2.5L7-7L5 0Z" fill="${color}"/>`;
  const stone = `<ellipse cy="1" rx="12" ry="4" fill="#16353a"/><path d="M-9 1Q-9-9 0-9Q9-8 10 1Q0 4-9 1Z" fill="#3f626e"/>
    <path d="M-7-3Q-6-8 0-8Q5-7.5 7-4Q0-2-7-3Z" fill="#577f88"/>`;
  const flower = `${tuft('#2d6358')}<g fill="#86b7b4"><circle cx="-7" cy="-8" r="1.6"/><circle cy="-11" r="1.9"/><circle cx="7" cy="-8" r="1.5"/></g>`;
  return svg(
    TILE,
    TILE,
    `<rect width="${TILE}" height="${TILE}" fill="#1e4545"/>
    ${scatter(12, patch('#1b3f42'))}${scatter(12, patch('#224c49'))}
    ${scatter(120, '<ellipse rx="2.4" ry="1.2" fill="#295853"/>')}
    ${scatter(36, tuft('#18393d'))}${scatter(44, tuft('#2d6358'))}${scatter(9, flower)}${scatter(4, stone)}`,
  );
}
