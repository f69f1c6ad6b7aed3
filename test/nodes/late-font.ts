// block.ttf was made for these tests. Its only letter, A, is a solid block two ems wide and one high.
import { Label } from 'zelkova2d';
import fontUrl from './block.ttf?url';
import { easelOn } from './easel';

/** Shows a label, then lets its font arrive: `added` to the set once loaded, or `loaded` while in the set. */
export async function showLateFont(fonts, createCanvas, how) {
  const { add, at, stage } = easelOn(createCanvas);
  const style = { fontFamily: `Block ${how}, serif`, fontSize: 20, color: 'red' };
  const shown = add(new Label('AA', style), 50, 50);
  const [kept, addedLater] = [new Label('A', style), new Label('A', style)];
  const before = at(15, 50);

  const face = new FontFace(`Block ${how}`, `url(${fontUrl})`);
  fonts.add(how === 'added' ? await face.load() : face);
  await face.load();
  for (let tries = 0; tries < 500 && at(15, 50) !== 'red'; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const after = [at(15, 50), at(85, 50), at(95, 50)];
  const widths = [shown.getBoundingBox(), kept.getContentSize(), add(addedLater).getBoundingBox()];
  stage.dispose();
  return { before, after, widths: widths.map(({ width }) => Math.round(width)) };
}
