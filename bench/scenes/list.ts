// zelkova2d alone: a scroll view of buttons. Its canvas is in the page, so the buttons are mirrored as elements.

import { Button, Layout, ScrollView } from 'zelkova2d';
import type { OurKit } from '../engines/zelkova2d.js';
import { VIEW, type Step } from '../page/kit.js';
import { toAndFro } from './parts/to-and-fro.js';

const WIDTH = 480;
/** A brisk swipe: a row comes into view in every third frame. */
const SCROLL_A_FRAME = 17.5;

export default function list(kit: OurKit, { rows }: { rows: number }): Step {
  document.body.append(kit.canvas);
  const children = Array.from({ length: rows }, (_, i) => new Button({ text: `Row ${i + 1}`, width: WIDTH }));
  const view = new ScrollView({
    content: new Layout({ gap: 4, children }),
    width: WIDTH,
    height: VIEW.height,
  });
  const layer = kit.layer();
  layer.addChild(view).setPosition(VIEW.width / 2, VIEW.height / 2);
  kit.show(layer);
  kit.render();
  if (!document.querySelector('button, [role=button]')) throw new Error('No row is mirrored as an element.');

  let frames = 0;
  return () => view.scrollTo(0, toAndFro(++frames * SCROLL_A_FRAME, view.maxScrollY));
}
