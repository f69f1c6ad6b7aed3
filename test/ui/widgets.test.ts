import { expect, test, vi } from 'vitest';
import {
  Dialog,
  Label,
  Layout,
  Node,
  ProgressBar,
  ProgressDial,
  ScrollView,
  setFocus,
  Slider,
  TextField,
  Toggle,
} from 'zelkova2d';
import { box, inputStage } from '../input/support';
import { expectCode } from '../support/errors';

function withWidget(Kind, options) {
  const tools = inputStage();
  const changes = [];
  const widget = new Kind({ onChange: (value) => changes.push(value), ...options });
  tools.stage.root.addChild(widget).setPosition(200, 150);
  tools.listen(tools.stage.root);
  tools.stage.step(0);
  return { ...tools, widget, changes };
}

test("a toggle flips on its switch or caption, tells only of the player's changes, and keeps the click", () => {
  const { widget, changes, tap, heard } = withWidget(Toggle, { text: 'Music' });
  for (const x of [160, 240]) tap(x, 150);
  widget.checked = true;
  widget.enabled = false;
  tap(160, 150);
  expect([changes, widget.checked, heard()]).toEqual([[true, false], true, '']);
});

test('a slider follows a drag beyond its ends, in exact steps', () => {
  const { widget, changes, send } = withWidget(Slider, { step: 0.1 });
  send('down', 165, 150);
  for (const x of [166, 390, 0]) send('move', x, 20);
  send('up', 0, 20);
  widget.value = 0.68;
  expect([changes, widget.value]).toEqual([[0.3, 1, 0], 0.7]);
});

test('a text field without a page takes characters up to its limit, and hides a password', () => {
  const { stage, widget, changes, tap } = withWidget(TextField, { maxLength: 3, password: true });
  tap(200, 150);
  for (const key of ['é', 'Shift', '😀', 'x', 'Backspace'])
    stage.input.sendKey({ type: 'down', code: key === 'Backspace' ? key : 'KeyA', key });
  const shown = stage.getDrawOrder().find((node) => node instanceof Label).text;
  expect([changes, shown]).toEqual([['é', 'é😀', 'é'], '•']);
  setFocus(stage, null);
  stage.input.sendKey({ type: 'down', code: 'KeyB', key: 'b' });
  expect(widget.text).toBe('é');
});

const corners = (layout) =>
  layout.children.map((child) => Object.values(child.getBoundingBox()).slice(0, 2).join());

test.each([
  [{ gap: 5, padding: 2 }, [34, 74], ['12,62', '2,27', '7,2']],
  [{ align: 'end' }, [30, 60], ['20,50', '0,20', '10,0']],
  [{ direction: 'row', align: 'start' }, [60, 30], ['0,20', '10,0', '40,10']],
  [{ columns: 2, gap: 1 }, [51, 51], ['5,31', '21,21', '0,0']],
])('a layout of %j places boxes whatever their anchors and scales', (options, size, expected) => {
  const layout = new Layout(options);
  box(layout, 'a', 7, 7, 10).setAnchorPoint(1, 0.5);
  box(layout, 'b', 0, 0, 15).setScale(-2);
  box(layout, 'c', 0, 0, 20);
  expect([Object.values(layout.getContentSize()), corners(layout)]).toEqual([size, expected]);
});

test('nested layouts follow a resize, a hiding, a reordering and a removal in the next frame', () => {
  const { stage } = inputStage();
  const inner = new Layout();
  const [a, b] = [10, 20].map((size) => box(inner, '', 0, 0, size));
  const outer = stage.root.addChild(new Layout({ children: [inner] }));
  const last = box(outer, 'last', 0, 0, 5);
  const after = (edit) => (edit(), stage.step(0), [outer.height, last.y]);
  expect(after(() => a.setContentSize(10, 40))).toEqual([65, 0]);
  expect(after(() => (b.visible = false))).toEqual([45, 0]);
  expect(after(() => (last.localZOrder = -1))).toEqual([45, 40]);
  expect(after(() => a.destroy())).toEqual([5, 0]);
});

test('a frame checks as much of 3,000 nested layouts as of 300, and still comes round to each', () => {
  const checks = [300, 3000].map((count) => {
    const { stage } = inputStage();
    const row = () => new Layout({ children: [new Node().attr({ width: 10, height: 10 })] });
    const list = stage.root.addChild(new Layout({ children: Array.from({ length: count }, row) }));
    list.children.at(-1).children[0].setContentSize(10, 17);
    for (let frame = 0; frame < 60; frame++) stage.step(0);
    expect(list.height).toBe(count * 10 + 7);
    const spy = vi.spyOn(Layout.prototype, '$noteSize');
    for (let frame = 0; frame < 50; frame++) stage.step(0);
    const { length } = spy.mock.calls;
    spy.mockRestore();
    return length;
  });
  expect(checks[0]).toBeGreaterThan(0);
  expect(checks[1]).toBeLessThanOrEqual(checks[0] * 1.2);
});

test.each([
  [Toggle, { txt: 'a' }, 'INVALID_ARGUMENT'],
  [Toggle, { on: 'on.png' }, 'INVALID_ARGUMENT'],
  [Toggle, { onChange: 1 }, 'INVALID_ARGUMENT'],
  [Slider, { min: 1 }, 'INVALID_NUMBER'],
  [Slider, { value: '1' }, 'INVALID_NUMBER'],
  [ProgressBar, { value: NaN }, 'INVALID_NUMBER'],
  [ProgressDial, { color: 'reed' }, 'INVALID_ARGUMENT'],
  [ProgressDial, null, 'INVALID_ARGUMENT'],
  [TextField, { inputMode: 'number' }, 'INVALID_ARGUMENT'],
  [TextField, { maxLength: -1 }, 'INVALID_NUMBER'],
  [Dialog, { background: new Node() }, 'INVALID_ARGUMENT'],
  [ScrollView, { height: 0 }, 'INVALID_NUMBER'],
  [Layout, { columns: 0 }, 'INVALID_NUMBER'],
  [Layout, { children: [{}] }, 'NOT_A_NODE'],
])('bad options are refused: %#', (Kind, options, code) => {
  expectCode(code, () => new Kind(options));
});
