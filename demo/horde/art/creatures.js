// The hero and the monsters, all facing right. Each is a function of how far it is through a stride, in radians.

export const INK = '#1a1230';
export const LINED = `stroke="${INK}" stroke-width="1.3" stroke-linejoin="round" stroke-linecap="round"`;

export const svg = (width, height, body) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">${body}</svg>`;

/** Two feet on the line `y`, half a stride apart. */
const feet = (x, y, size, color, turn) =>
  [-1, 1]
    .map((side) => {
      const across = x + side * size * (1.2 + 0.7 * Math.cos(turn));
      const lift = Math.max(0, side * Math.sin(turn)) * size * 0.7;
      return `<ellipse cx="${across}" cy="${y - lift}" rx="${size}" ry="${size * 0.65}" fill="${color}" ${LINED}/>`;
    })
    .join('');

/** Rocks and bobs a body about the point between its feet. */
const waddle = (x, y, turn, body) =>
  `<g transform="translate(0 ${-Math.abs(Math.sin(turn)) * 1.3}) rotate(${Math.cos(turn) * 4} ${x} ${y})">${body}</g>`;

/** A pair of scowling eyes. */
const eyes = (x, y, size, color) =>
  `<g transform="translate(${x} ${y}) scale(${size})" fill="${color}">
    <path d="M-5.4-2.2L-1-.4Q-1.2 2.4-3.3 2.4Q-5.8 2.2-5.4-2.2ZM5.4-2.2L1-.4Q1.2 2.4 3.3 2.4Q5.8 2.2 5.4-2.2Z"/>
  </g>`;

export function blob(turn) {
  const squash = 1 + 0.11 * Math.sin(turn);
  return svg(
    30,
    30,
    `<g transform="translate(15 27) scale(${squash} ${1 / squash}) translate(-15 -27)">
      <path d="M4 22Q4 11 12 9Q14 8 13 5Q26 9 26 22Q26 27 15 27Q4 27 4 22Z" fill="#6a48c4" ${LINED}/>
      <path d="M5.6 20Q6 12 13 10Q15 9 14.8 6.8Q24 10.5 24.6 20Q16 25.5 5.6 20Z" fill="#9572ee"/>
      <path d="M8.5 16Q9.5 13 12 12.2" fill="none" stroke="#d9c8ff" stroke-width="1.7" stroke-linecap="round"/>
      ${eyes(17.5, 18, 0.95, '#fff3b8')}
    </g>`,
  );
}

export function toadstool(turn) {
  const body = `
    <path d="M10 18H24Q27 30 17 30Q7 30 10 18Z" fill="#f3e2bd" ${LINED}/>
    ${eyes(18.5, 24, 0.85, INK)}
    <path d="M3 17Q4 4 17 4Q30 4 31 17Q31 20 17 20Q3 20 3 17Z" fill="#b5323f" ${LINED}/>
    <path d="M4.4 14.5Q6 5 17 5Q28 5 29.6 14.5Q17 19 4.4 14.5Z" fill="#ef5a4c"/>
    <g fill="#fff1d6"><circle cx="11" cy="10.5" r="2.4"/><circle cx="19.5" cy="8.5" r="1.7"/><circle cx="24" cy="13" r="2"/></g>`;
  return svg(34, 35, feet(17, 31, 3, '#c9a97a', turn) + waddle(17, 31, turn, body));
}

export function bat(turn) {
  const wing = `<path transform="rotate(${Math.sin(turn) * 32} 14 13)" fill="#4f9a3c" ${LINED}
    d="M14 11Q8 5 1.5 11Q5 12 5 15.5Q8 13.5 9.5 17Q12 15 14 16Z"/>`;
  return svg(
    36,
    36,
    `${wing}<g transform="translate(36 0) scale(-1 1)">${wing}</g>
    <path d="M12.5 11L12.5 4.5L16 7.5H20L23.5 4.5L23.5 11Q25 20 18 20Q11 20 12.5 11Z" fill="#b2e05a" ${LINED}/>
    ${eyes(18.5, 12.5, 0.75, INK)}`,
  );
}

/** The elite: a tree stump that has pulled up its roots. */
export function stump(turn) {
  const arm = (path, x, swing) =>
    `<path transform="rotate(${swing * 16} ${x} 42)" d="${path}" fill="#7d5236" ${LINED}/>`;
  const body = `
    <path d="M26 24L15 15L13 4L19 11L22 5L23 14L32 21ZM54 24L65 15L67 4L61 11L58 5L57 14L48 21Z" fill="#f0dcae" ${LINED}/>
    ${arm('M21 38Q5 44 5 60L9 57L11 63L14 57L18 60Q16 51 23 49Z', 20, Math.cos(turn))}
    ${arm('M59 38Q75 44 75 60L71 57L69 63L66 57L62 60Q64 51 57 49Z', 60, Math.cos(turn))}
    <path d="M21 24H59Q58 52 64 69Q40 77 16 69Q22 52 21 24Z" fill="#9a6842" ${LINED}/>
    <path d="M22 25H29Q30 54 26 71L17.5 68.5Q23 52 22 25Z" fill="#74492f"/>
    <path d="M35 62V70M50 64V70M55 33V38" stroke="#5e3a26" stroke-width="1.5" stroke-linecap="round"/>
    <path d="M19 25Q19 16 40 16Q61 16 61 25Q62 33 56 31Q52 36 47 31Q42 34 37 31Q31 38 27 31Q18 34 19 25Z" fill="#5fae4e" ${LINED}/>
    <ellipse cx="40" cy="22.5" rx="15" ry="4" fill="#93d468"/>
    ${eyes(43, 42, 2.5, INK)}${eyes(43, 42.6, 1.9, '#ffd84d')}
    <path d="M32 54L36 57L39 53L43 57L47 53L50 57L54 54Q53 62 43 62Q33 62 32 54Z" fill="${INK}"/>`;
  return svg(80, 80, feet(40, 73, 8, '#5e3a26', turn) + waddle(40, 73, turn, body));
}

/** A fox in a blue cloak. `vigour` is 1 at a run, and near 0 at rest. */
export function fox(turn, vigour) {
  const sway = Math.sin(turn) * (2 + 8 * vigour);
  const body = `
    <g transform="rotate(${sway} 21 43)">
      <path d="M21 45Q3 48 3 28Q13 29 15 36Q17 40 22 39Z" fill="#f08a35" ${LINED}/>
      <path d="M3.7 28.8Q10 29.5 12.6 33L9 34L9.5 37.5L5 37.5Q3.7 34 3.7 28.8Z" fill="#fff6e2"/>
    </g>
    <path d="M21 29H34Q38 38 37 46Q26 50 ${16 - vigour * 2} 45Q18 35 21 29Z" fill="#2f7fe0" ${LINED}/>
    <path d="M30 31H33.5Q36.8 39 36.2 45.5L30 47Z" fill="#7cc0ff"/>
    <path d="M17 17L16 3L26 10H30L39 3L39.5 17Q41 21 46 23Q41 32 29 32Q18 32 14 24Z" fill="#f79a3e" ${LINED}/>
    <path d="M18.6 7L23.5 11L19 14ZM37 7L32.5 11L37.3 14Z" fill="#6b2f22"/>
    <path d="M15.5 24Q25 22 33 26Q39 22.5 44.5 23.6Q40 31.2 29 31.2Q19 31.2 15.5 24Z" fill="#fff6e2"/>
    <g fill="${INK}"><ellipse cx="27" cy="19.5" rx="1.6" ry="2.3"/><ellipse cx="36" cy="19.5" rx="1.5" ry="2.2"/><circle cx="45" cy="23" r="1.9"/></g>
    <circle cx="31" cy="33.5" r="2.2" fill="#ffd84d" ${LINED}/>`;
  const gait = vigour === 1 ? turn : Math.PI / 2 - 1.5;
  return svg(54, 54, feet(27, 49.5, 3.4, '#6b2f22', gait) + waddle(27, 49, gait, body));
}
