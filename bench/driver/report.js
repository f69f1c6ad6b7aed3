// Formats results as Markdown that also lines up in a terminal.

import { labelOf } from './roles.js';

const PROFILE_ROWS = 12;

export const milliseconds = (value) => value.toFixed(value < 10 ? 3 : 1);
export const whole = (value) => Math.round(value).toLocaleString('en-US');
const optional = (value) => (value === undefined ? '' : whole(value));

const COMMON_COLUMNS = {
  'median ms': (row) => milliseconds(row.median),
  'p99 ms': (row) => milliseconds(row.p99),
  'worst ms': (row) => milliseconds(row.worst),
  frames: (row) => whole(row.frames),
};

const MODES = {
  stubbed: {
    title: 'Engine time (canvas calls stubbed)',
    columns: {
      ...COMMON_COLUMNS,
      'garbage B/frame': (row) => whole(row.garbagePerFrame),
      'draws/frame': (row) => whole(row.drawsPerFrame),
      'B/sprite': (row) => whole(row.bytesPerSprite),
      'WASM growth B': (row) => whole(row.wasmGrowth),
    },
  },
  pixels: {
    title: 'Whole frame (software canvas, flushed)',
    columns: {
      ...COMMON_COLUMNS,
      'garbage B/frame': (row) => optional(row.garbagePerFrame),
      'batched/frame': (row) => optional(row.batched),
    },
  },
};

export function formatScene(scene, rows, checks) {
  const description = rows.find((row) => row.sceneInfo)?.sceneInfo.description;
  const sections = [description ? `### ${scene}: ${description}` : `### ${scene}`];
  for (const [mode, { title, columns }] of Object.entries(MODES)) {
    const modeRows = rows.filter((row) => row.mode === mode);
    if (modeRows.length === 0) continue;
    sections.push(title, formatResults(modeRows, columns));
    sections.push(...modeRows.filter((row) => row.profile).flatMap(formatProfile));
  }
  sections.push(checks.map(({ passed, text }) => `- ${passed ? 'ok' : 'FAILED'}: ${text}`).join('\n'));
  return sections.filter(Boolean).join('\n\n');
}

function formatResults(rows, allColumns) {
  const columns = Object.fromEntries(
    Object.entries(allColumns).filter(([, format]) => rows.some((row) => !row.skipped && format(row))),
  );
  const cellsOf = (row) =>
    row.skipped ? [row.skipped] : Object.values(columns).map((format) => format(row));
  return formatTable(
    ['engine', ...Object.keys(columns)],
    rows.map((row) => [labelOf(row.engine), ...cellsOf(row)]),
  );
}

function formatProfile({ engine, profile }) {
  return [
    formatTable([`${engine}: function`, 'self ms/frame'], largest(profile.selfTime, milliseconds)),
    profile.garbage &&
      formatTable([`${engine}: function`, 'garbage B/frame'], largest(profile.garbage, whole)),
  ];
}

function largest(amounts, format) {
  return [...amounts]
    .toSorted(([, a], [, b]) => b - a)
    .slice(0, PROFILE_ROWS)
    .map(([name, amount]) => [name, format(amount)]);
}

/** The first column holds names and is aligned left; the rest hold numbers. */
export function formatTable(header, rows) {
  const widths = header.map((_, i) => Math.max(...[header, ...rows].map((row) => row[i]?.length ?? 0)));
  const rule = widths.map((width, i) => (i === 0 ? '' : ':').padStart(width, '-'));
  const pad = (cell = '', i) => (i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]));
  return [header, rule, ...rows]
    .map((row) => `| ${header.map((_, i) => pad(row[i], i)).join(' | ')} |`)
    .join('\n');
}
