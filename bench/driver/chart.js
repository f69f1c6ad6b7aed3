// Draws engine time as an SVG bar chart: a panel for each scene, each on its own linear scale from zero.

import { milliseconds } from './report.js';
import { fastestPeer, PEERS, SUBJECT } from './roles.js';

const ENGINES = [SUBJECT, ...Object.keys(PEERS)];
const WIDTH = 720;
const MARGIN = 20;
const HEADING_HEIGHT = 64;
const ROW_HEIGHT = 20;
const PANEL_HEIGHT = (ENGINES.length + 1.7) * ROW_HEIGHT;
const BAR_LEFT = 100;
const LONGEST_BAR = 530;
const TITLE = 'Engine time: median milliseconds a frame, canvas calls stubbed';

/** `scenes` is a list of `{ scene, rows }`. Those that no peer ran are left out. */
export function drawChart(scenes) {
  const compared = scenes.filter(({ rows }) => fastestPeer(rows, 'stubbed'));
  const height = HEADING_HEIGHT + compared.length * PANEL_HEIGHT;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2a24">`,
    `<title>${TITLE}</title>`,
    `<rect width="${WIDTH}" height="${height}" rx="8" fill="#fff"/>`,
    text(MARGIN, 28, TITLE, 'font-size="16" font-weight="600"'),
    text(MARGIN, 47, 'Shorter is better. Each scene has its own scale.', 'fill="#5b665f"'),
    ...compared.flatMap((scene, i) => drawPanel(scene, HEADING_HEIGHT + i * PANEL_HEIGHT)),
    '</svg>\n',
  ].join('\n');
}

function drawPanel({ scene, rows }, top) {
  const shown = ENGINES.flatMap((engine) =>
    rows.filter((row) => row.engine === engine && row.mode === 'stubbed'),
  );
  const slowest = Math.max(...shown.map((row) => row.median ?? 0));
  const { description } = fastestPeer(rows, 'stubbed').sceneInfo;
  return [
    text(MARGIN, top + 13, `${scene}: ${description}`, 'font-weight="600"'),
    ...shown.flatMap((row, i) => drawBar(row, slowest, top + (i + 1) * ROW_HEIGHT)),
  ];
}

function drawBar({ engine, median = 0, skipped }, slowest, top) {
  const length = Math.round((median / slowest) * LONGEST_BAR * 10) / 10;
  const color = engine === SUBJECT ? '#1f8a4c' : '#a9b2ad';
  return [
    text(BAR_LEFT - 8, top + 13, engine, 'text-anchor="end"'),
    `<rect x="${BAR_LEFT}" y="${top + 2}" width="${length}" height="14" fill="${color}"/>`,
    text(Math.round(BAR_LEFT + length + 6), top + 13, skipped ?? `${milliseconds(median)} ms`),
  ];
}

function text(x, y, content, attributes = '') {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}
