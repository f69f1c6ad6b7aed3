// A track and a fill that shows a share of it, for bars, sliders and dials.
import { STAMP } from '../../assembly/layout.js';
import { writeInt } from '../core/instance.js';
import type { Quads } from '../draw/content.js';
import type { Picture } from '../draw/picture.js';
import { Pigment, type ColorValue } from '../draw/pigment.js';
import { nextStamp } from '../draw/stamp.js';
import { FRACTION } from '../fraction.js';
import { ClippingNode } from '../nodes/clipping-node.js';
import { Path } from '../nodes/drawing/path.js';
import { contentOf, setContent } from '../scene/content.js';
import { touchLook } from '../scene/fields.js';
import { Node } from '../scene/node.js';
import type { Size } from '../geometry.js';
import { Panel } from './panel.js';
import { PillBar } from './pill-bar.js';
import { addFace, addFilling, GREEN, GROOVE, spriteOf, type Face } from './skin.js';
import { Plain } from './plain.js';
import { Uncovered } from './uncovered.js';

/** A share of the dial's width. */
const DIAL_THICKNESS = 0.16;
/** A larger dial has a multiple of this, so that no step is more than a unit long. */
const LEAST_DIAL_STEPS = 240;

/** Write the share, from 0 to 1, and then call `show`. Passing it would make garbage. */
export interface Gauge {
  readonly level: { share: number };
  show(): void;
}

interface GaugeLook {
  track?: Face;
  fill?: Face;
  color?: ColorValue;
}

/** Fills a panel with a track, and a fill that grows from the left. With plain faces, it needs no other node. */
export function addBar(panel: Panel, { track, fill, color = GREEN }: GaugeLook): Gauge {
  const pills = new PillBar(
    track ? undefined : pigmentOf(GROOVE).css,
    fill ? undefined : pigmentOf(color).css,
  );
  if (track) addFace(panel, track, -1);
  if (!fill) return gaugeOf(panel, pills);
  if (!track) setContent(panel, pills);
  if (fill instanceof Node)
    return addClipped(panel, fill, ({ width, height }, share) => ({
      x: 0,
      y: 0,
      width: width * share,
      height,
    }));
  const full = contentOf(spriteOf(fill)) as Picture | Quads;
  return gaugeOf(addFilling(panel, new Node()), new Uncovered(full));
}

/** As {@link addBar}, with a fill that grows clockwise from the top. */
export function addDial(panel: Panel, { track, fill, color = GREEN }: GaugeLook): Gauge {
  addFace(panel, track ?? arc(pigmentOf(GROOVE), 1));
  if (fill) return addClipped(panel, fill, sector);
  const part = addFilling(panel, new Node());
  const pigment = pigmentOf(color);
  const level = { share: FRACTION };
  // It moves in steps, each with a picture that is painted once and that all such dials share.
  let [steps, shown] = [0, 0];
  let arcs: Plain[] = [];
  const show = (): void => {
    const { share } = level;
    const step = share > 0 ? Math.max(Math.floor(share * steps + 1e-9), 1) : 0;
    if (step !== shown) setContent(part, (arcs[(shown = step)] ??= arc(pigment, step / steps)));
  };
  panel.$arrange(({ width, height }) => {
    steps = LEAST_DIAL_STEPS * Math.max(Math.ceil((Math.PI * Math.min(width, height)) / LEAST_DIAL_STEPS), 1);
    [arcs, shown] = [[], -1];
    show();
  });
  return { level, show };
}

function gaugeOf(node: Node, content: PillBar | Uncovered): Gauge {
  setContent(node, content);
  // A new stamp is all that it takes. With more to do, V8 would not inline a bar's setter, and would box each value.
  return { level: content, show: () => writeInt(touchLook(node) + STAMP, nextStamp()) };
}

function addClipped(
  panel: Panel,
  face: Face,
  stencilOf: (size: Size, share: number) => Parameters<ClippingNode['setStencil']>[0],
): Gauge {
  const clip = addFilling(panel, new ClippingNode(new Path()));
  const holder = addFilling(clip, new Panel(), panel);
  const level = { share: FRACTION };
  const show = (): void => clip.setStencil(stencilOf(panel.getContentSize(), level.share));
  addFace(holder, face);
  panel.$arrange(show);
  return { level, show };
}

function sector({ width, height }: Size, share: number): Path {
  const [x, y] = [width / 2, height / 2];
  return new Path()
    .moveTo(x, y)
    .arc(x, y, x + y, -90, share * 360 - 90)
    .closePath();
}

function pigmentOf(color: ColorValue): Pigment {
  return new Pigment('A widget', 'color', color);
}

function arc(pigment: Pigment, share: number): Plain {
  return new Plain(`arc ${pigment.css} ${share}`, (pen, { width, height, color: tint }) => {
    const diameter = Math.min(width, height);
    const radius = (diameter * (1 - DIAL_THICKNESS)) / 2;
    if (!(radius > 0 && share)) return;
    pen.lineWidth = diameter * DIAL_THICKNESS;
    pen.strokeStyle = pigment.tinted(tint);
    pen.beginPath();
    pen.arc(width / 2, height / 2, radius, (0.5 - 2 * share) * Math.PI, Math.PI / 2);
    pen.stroke();
  });
}
