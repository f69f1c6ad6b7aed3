// How soon layouts follow a change, and what that costs.
import { expect, onTestFinished, test, vi } from 'vitest';
import { Dialog, Label, Layout, Node, scaleTo, ScrollView } from 'zelkova2d';
import { inputStage } from '../input/support';

const block = (height = 10) => new Node().attr({ width: 10, height });
const column = (count, make = block) => new Layout({ children: Array.from({ length: count }, () => make()) });

test('a long hidden list does not delay a HUD, and a change measures only what changed', () => {
  const { stage } = inputStage();
  const list = stage.root.addChild(column(1000, () => column(1))).attr({ visible: false });
  const [score, lives] = [new Label('1'), new Label('3')];
  stage.root.addChild(new Layout({ direction: 'row', children: [score, lives] }));
  stage.step(0);
  const measured = vi.spyOn(Node.prototype, 'getBoundingBox');
  onTestFinished(() => measured.mockRestore());
  score.text = '1000000';
  list.addChild(block());
  list.children[500].children[0].height = 17;
  stage.step(0);
  expect([lives.x, list.children[0].y]).toEqual([expect.closeTo(score.width + lives.width / 2), 10_012]);
  expect(measured).toHaveBeenCalledTimes(4);
  score.opacity = 9;
  list.children[3].rotation = 30;
  stage.step(0);
  expect(measured).toHaveBeenCalledTimes(4);
});

test('scrolling to a row uses its present size', () => {
  const { stage } = inputStage();
  const view = stage.root.addChild(new ScrollView({ height: 100, content: column(10, () => block(30)) }));
  stage.step(0);
  const last = view.content.children.at(-1);
  last.height += 60;
  view.scrollToChild(last);
  expect(view.scrollY).toBe(260);
});

test.each([
  [false, [54, 50]],
  [true, [60, 60]],
])(
  'with ignoreScale %s, a card that pops in and shrinks leaves its dialog %j high',
  (ignoreScale, heights) => {
    const { stage } = inputStage();
    const card = block().attr({ scale: 0 });
    const dialog = new Dialog({ content: new Layout({ ignoreScale, children: [card, block()] }) });
    stage.root.addChild(dialog);
    card.runAction(scaleTo(1, 0.4));
    stage.step(1);
    const popped = dialog.height;
    card.scale = 0;
    stage.step(0);
    expect([popped, dialog.height]).toEqual(heights);
  },
);

test('a child that has moved to another layout is measured there as it is now', () => {
  const [from, to] = [column(2), column(1)];
  const [child] = from.children;
  child.removeFromParent();
  child.height = 30;
  to.addChild(child);
  expect([from.height, to.height]).toEqual([10, 40]);
  child.height = 50;
  expect([from.height, to.height]).toEqual([10, 60]);
});

test('a child that is anchored anew stays in its cell', () => {
  const { stage } = inputStage();
  const [, last] = stage.root.addChild(column(2)).children;
  last.setAnchorPoint(1, 1);
  stage.step(0);
  expect(last.getBoundingBox()).toEqual({ x: 0, y: 0, width: 10, height: 10 });
});

test('opacity and colour reach the items of a list and of a layout', () => {
  const list = new ScrollView();
  const [item] = list.content.addChild(column(1)).children;
  list.attr({ opacity: 51, color: 'red' });
  expect([item.getDisplayedOpacity(), item.getDisplayedColor()]).toEqual([51, { r: 255, g: 0, b: 0 }]);
});

test('a dialog that is closed while it opens goes on opening the next time', () => {
  const { stage } = inputStage();
  const dialog = stage.root.addChild(new Dialog().attr({ scale: 0 }));
  const play = (seconds) => Array.from({ length: seconds * 10 }, () => stage.step(0.1));
  dialog.runAction(scaleTo(0.5, 1));
  play(0.1);
  dialog.close(scaleTo(0.8, 0));
  play(1);
  expect(dialog.parent).toBe(null);
  dialog.open(stage.root);
  play(1);
  expect(dialog.scale).toBe(1);
});
