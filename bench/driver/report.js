// Formats results as Markdown that also lines up in a terminal.

import { MODES } from './modes.js';
import { SCENES } from './plan.js';

const PROFILE_ROWS = 16;

/** Timings do not repeat to more digits than this. */
export const twoDigits = (value) =>
  value.toLocaleString('en-US', { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
export const whole = (value) => Math.round(value).toLocaleString('en-US');
export const bytes = (value) => (value < 10 ? twoDigits(value) : whole(value));

/** A column that no row has a figure for is left out. */
const COLUMNS = [
  ['median ms', 'median', twoDigits],
  ['main thread ms', 'mainThread', twoDigits],
  ['p99 ms', 'p99', twoDigits],
  ['p99.9 ms', 'p999', twoDigits],
  ['worst ms', 'worst', twoDigits],
  ['worst at frame', 'worstAt', whole],
  ['frames', 'frames', whole],
  ['garbage B/frame', 'garbagePerFrame', whole],
  ['drawn/frame', 'drawnPerFrame', whole],
  ['batched', 'batched', whole],
  ['B each', 'bytesEach', bytes],
];

export function formatTrial({ scene, mode, rows, checks }) {
  const { title, thinned } = SCENES[scene];
  const size = mode === 'accelerated' && thinned ? `, but with a crowd of ${whole(thinned.sprites)}` : '';
  return [
    `### ${scene} (${mode})`,
    `${title}${size}. ${MODES[mode].title}.`,
    formatRows(rows),
    ...rows.filter((row) => row.profile).flatMap(formatProfile),
    checks.map(({ passed, text }) => `- ${passed ? 'ok' : 'FAILED'}: ${text}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function formatRows(rows) {
  const lines = rows.flatMap((row) => [
    [row.entrant, row],
    ...Object.entries(row.phases ?? {}).map(([phase, figures]) => [`${row.entrant}, ${phase}`, figures]),
  ]);
  const columns = COLUMNS.filter(([, key]) => lines.some(([, figures]) => figures[key] !== undefined));
  const cellsOf = (figures) =>
    figures.skipped
      ? [figures.skipped]
      : columns.map(([, key, format]) => (figures[key] === undefined ? '' : format(figures[key])));
  return formatTable(
    ['engine', ...columns.map(([title]) => title)],
    lines.map(([name, figures]) => [name, ...cellsOf(figures)]),
  );
}

function formatProfile({ entrant, profile }) {
  return [
    formatTable([`${entrant}: function`, 'self ms/frame'], largest(profile.selfTime, twoDigits)),
    profile.garbage &&
      formatTable([`${entrant}: function`, 'garbage B/frame'], largest(profile.garbage, whole)),
  ];
}

function largest(amounts, format) {
  return [...amounts]
    .toSorted(([, a], [, b]) => b - a)
    .slice(0, PROFILE_ROWS)
    .map(([name, amount]) => [name, format(amount)]);
}

/** The first `textColumns` are aligned left; the rest hold numbers. */
export function formatTable(header, rows, textColumns = 1) {
  const widths = header.map((_, i) => Math.max(...[header, ...rows].map((row) => row[i]?.length ?? 0)));
  const rule = widths.map((width, i) => (i < textColumns ? '' : ':').padStart(width, '-'));
  const pad = (cell = '', i) => (i < textColumns ? cell.padEnd(widths[i]) : cell.padStart(widths[i]));
  return [header, rule, ...rows]
    .map((row) => `| ${header.map((_, i) => pad(row[i], i)).join(' | ')} |`)
    .join('\n');
}
