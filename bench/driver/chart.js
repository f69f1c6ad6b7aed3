// Draws the headline comparisons as an SVG bar chart: a panel for each, on its own linear scale from zero.

import { MODES } from './modes.js';
import { OURS, SCENES } from './plan.js';
import { twoDigits } from './report.js';
import { chooseHeadlines } from './tables.js';

const WIDTH = 720;
const MARGIN = 20;
const HEADING_HEIGHT = 64;
const ROW_HEIGHT = 20;
const PANEL_HEIGHT = 3.7 * ROW_HEIGHT;
const BAR_LEFT = 180;
const LONGEST_BAR = 460;
const TITLE = 'Median milliseconds a frame';

/** `comparisons` are those of tables.js. */
export function drawChart(comparisons) {
  const shown = chooseHeadlines(comparisons);
  const height = HEADING_HEIGHT + shown.length * PANEL_HEIGHT;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2a24">`,
    `<title>${TITLE}</title>`,
    `<rect width="${WIDTH}" height="${height}" rx="8" fill="#fff"/>`,
    text(MARGIN, 28, TITLE, 'font-size="16" font-weight="600"'),
    text(MARGIN, 47, 'Shorter is better. Each scene has its own scale.', 'fill="#5b665f"'),
    ...shown.flatMap((comparison, i) => drawPanel(comparison, HEADING_HEIGHT + i * PANEL_HEIGHT)),
    '</svg>\n',
  ].join('\n');
}

function drawPanel({ scene, mode, name, value, rivalValue }, top) {
  const slowest = Math.max(value, rivalValue);
  return [
    text(MARGIN, top + 13, `${SCENES[scene].title} (${MODES[mode].title})`, 'font-weight="600"'),
    ...drawBar(OURS, value, slowest, top + ROW_HEIGHT),
    ...drawBar(name, rivalValue, slowest, top + 2 * ROW_HEIGHT),
  ];
}

function drawBar(name, ms, slowest, top) {
  const length = Math.round((ms / slowest) * LONGEST_BAR * 10) / 10;
  const color = name === OURS ? '#1f8a4c' : '#a9b2ad';
  return [
    text(BAR_LEFT - 8, top + 13, name, 'text-anchor="end"'),
    `<rect x="${BAR_LEFT}" y="${top + 2}" width="${length}" height="14" fill="${color}"/>`,
    text(Math.round(BAR_LEFT + length + 6), top + 13, `${twoDigits(ms)} ms`),
  ];
}

function text(x, y, content, attributes = '') {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}
