// The inspector's look. The overlay sits just under a floating panel, and both over anything a page is likely to have.

/** In CSS pixels. */
export const ROW_HEIGHT = 24;

export const OVERLAY_CSS = `
:host { all: initial; position: fixed; z-index: 2147483000; }
svg { position: fixed; width: 0; height: 0; pointer-events: none; }
svg.picking { pointer-events: auto; cursor: crosshair; touch-action: none; outline: 2px solid #e6ad45; }
path { fill: none; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
.repaints { fill: #ff4f8133; stroke: #ff4f81; stroke-width: 1; }
.bounds { stroke: #27c2e6; stroke-width: 1; }
.other { stroke: #ffb627; stroke-dasharray: 3 6; }
.hovered { fill: #27c2e644; stroke: #27c2e6; }
.selected { fill: #ffb62726; stroke: #ffb627; stroke-width: 3; }
`;

export const PANEL_CSS = `
:host {
  all: initial; display: block; color-scheme: light;
  --paper: #f6efdd; --card: #fdfaf0; --rule: #ddd1b4; --ink: #22291f; --faded: #675f4b;
  --forest: #15301f; --leaf: #2a6342; --lime: #c3db8f; --gold: #e6ad45; --rust: #a63c24;
  --serif: 'Iowan Old Style', 'Palatino Linotype', Palatino, Georgia, 'Liberation Serif', serif;
  --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'Liberation Mono', monospace;
}
* { box-sizing: border-box; margin: 0; min-width: 0; }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid #b9770e; outline-offset: 1px; }
.panel, .launcher { font: 13px/1.4 system-ui, 'Liberation Sans', sans-serif; }
button {
  min-height: 28px; padding: 0 10px; border: 1px solid var(--rule); border-radius: 14px;
  background: var(--card); color: var(--ink); font: inherit; cursor: pointer;
}
button:hover { border-color: var(--leaf); }
button:disabled { opacity: .45; cursor: default; }
button[aria-pressed=true] { border-color: var(--lime); background: var(--lime); color: var(--forest); }
input { accent-color: var(--leaf); }
.launcher { min-height: 38px; padding: 0 18px; border-radius: 19px; border-color: var(--lime); background: var(--forest); color: var(--paper); font-weight: 600; }

.panel {
  container-type: inline-size; display: flex; flex-direction: column; overflow: hidden;
  border: 1px solid var(--rule); border-radius: 12px; background: var(--card); color: var(--ink);
}
header { display: flex; align-items: center; gap: 12px; padding: 8px 10px; background: var(--forest); color: var(--paper); }
h2 { font: bold 17px var(--serif); }
header button { flex: none; border-color: #ffffff40; background: none; color: inherit; }
header button:hover { border-color: var(--lime); }
header :focus-visible { outline-color: var(--gold); }
.tools { display: flex; flex: 1; flex-wrap: wrap; gap: 4px; }
.body { display: flex; flex: 1; flex-direction: column; min-height: 0; overflow: auto; }
.hint { padding: 12px 0; color: var(--faded); font: inherit; text-align: center; }

.graph { position: relative; padding: 8px 10px; color: var(--faded); font-size: 12px; font-variant-numeric: tabular-nums; }
.graph svg { display: block; width: 100%; height: 40px; margin-bottom: 4px; border-radius: 4px; background: var(--paper); }
.scale { position: absolute; top: 8px; left: 10px; padding: 0 4px; border-radius: 4px; background: var(--paper); font-size: 11px; }
.update { --phase: var(--gold); }
.traverse { --phase: var(--rust); }
.paint { --phase: var(--leaf); }
.graph path { fill: var(--phase); }
.key { display: inline-block; margin-right: 6px; font-size: 11px; }
.key::before { content: ''; display: inline-block; width: 8px; height: 8px; margin-right: 4px; border-radius: 2px; background: var(--phase); }

.lists { display: flex; flex: none; flex-direction: column; height: 240px; border-block: 1px solid var(--rule); }
.tabs { display: flex; padding: 0 4px; background: var(--paper); }
.tabs button { min-height: 30px; border: 0; border-radius: 0; background: none; color: var(--faded); font-weight: 600; outline-offset: -2px; }
.tabs [aria-pressed=true] { color: var(--forest); box-shadow: inset 0 -2px var(--leaf); }
.draws { display: flex; flex: 1; flex-direction: column; min-height: 0; }
.scrubber { display: flex; align-items: center; gap: 6px; padding: 6px 10px; }
.scrubber input { flex: 1; }
.readout { font: 12px var(--mono); }
.list { flex: 1; contain: strict; overflow: hidden auto; overflow-anchor: none; outline-offset: -2px; scrollbar-width: thin; }
.extent { position: relative; overflow: clip; }
.rows { position: absolute; inset-inline: 0; }
.row { display: flex; gap: 6px; height: ${ROW_HEIGHT}px; padding-right: 10px; line-height: ${ROW_HEIGHT}px; white-space: nowrap; cursor: default; user-select: none; }
.row:hover { background: var(--paper); }
.row[aria-selected=true] { background: var(--lime); }
.row span { overflow: hidden; text-overflow: ellipsis; }
.marker { flex: none; min-width: 24px; margin-right: -6px; color: var(--faded); text-align: center; }
.draws .marker { min-width: 40px; margin: 0; font-size: 11px; text-align: right; }
.kind { flex: none; color: var(--leaf); }
.name { font-weight: 600; }
.notes { margin-left: auto; color: var(--faded); font-size: 11px; }
.dimmed span { color: var(--faded); font-style: italic; font-weight: 400; }
.row[aria-selected=true] span { color: var(--forest); }

.details { display: grid; flex: none; align-content: start; gap: 10px; padding: 10px; }
.explanations { display: grid; align-content: start; gap: 6px; overflow-wrap: anywhere; }
h3 { font: bold 17px/1.3 var(--serif); }
h4 { color: var(--faded); font-size: 11px; letter-spacing: .05em; text-transform: uppercase; }
.card { display: grid; justify-items: start; gap: 3px; padding: 6px 10px; border-left: 3px solid var(--gold); border-radius: 0 6px 6px 0; background: var(--paper); }
.card[data-reason] { border-color: var(--rust); }
.card[data-reason=visible] { border-color: var(--leaf); }
.properties { display: grid; grid-template-columns: 1fr 1fr; align-content: start; gap: 4px 12px; }
label { display: flex; align-items: center; gap: 6px; min-height: 24px; color: var(--faded); font-size: 12px; }
.text span { flex: 0 0 80px; }
.text input { width: 100%; height: 24px; padding: 0 6px; border: 1px solid var(--rule); border-radius: 5px; background: #fff; color: var(--ink); font: 12px var(--mono); }
.text input[aria-invalid] { border-color: var(--rust); outline-color: var(--rust); }
.checkbox input { flex: none; order: -1; }
.problem { position: sticky; bottom: 0; grid-column: 1 / -1; border-radius: 6px; background: var(--rust); color: #fff; overflow-wrap: anywhere; }
.problem:not(:empty) { padding: 6px 10px; }

@container (width < 440px) {
  h2 { position: absolute; clip-path: inset(50%); }
  header { gap: 4px; }
  header button { padding: 0 8px; }
}
@container (width >= 700px) {
  .body { display: grid; grid-template: auto 1fr / minmax(320px, 1fr) 1fr; }
  .lists { grid-row: 2; height: auto; min-height: 260px; border-bottom: 0; }
  .details { grid-area: 1 / 2 / 3; border-left: 1px solid var(--rule); }
  .body > .hint { grid-column: 1 / -1; }
}
@container (width >= 1050px) {
  .body { grid-template-columns: 1fr 2fr; }
  .details { grid-template-columns: 1fr 1fr; gap: 16px; }
}

:host([floating]) > * { position: fixed; z-index: 2147483001; right: 12px; bottom: 12px; box-shadow: 0 6px 28px #15301f55; }
:host([floating]) .panel { top: 12px; width: 380px; }
:host([floating]) .body { overscroll-behavior: contain; }
@media (max-width: 640px) {
  :host([floating]) .panel { inset: auto 0 0; width: auto; height: 55dvh; border-radius: 12px 12px 0 0; }
  .lists { height: 190px; }
}
`;
