// The inspector, used with a real mouse and keyboard. The stage's loop is stopped unless a test starts it.
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright';
import { rolldown } from 'rolldown';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { chromiumArgs, findChromium } from '../../scripts/browser.js';

const HTML =
  '<!doctype html><body style="margin:0"><main style="width:600px;height:300px"><canvas></canvas></main><aside></aside>';
const [RED, BLUE, GREEN, WHITE] = ['255,0,0', '0,0,255', '0,255,0', '255,255,255'];
const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));
const soon = (read) => expect.poll(read, { timeout: 30_000 });
let browser;
let script;

beforeAll(async () => {
  const alias = {
    'zelkova2d/inspector': fromHere('../../src/inspector/index.ts'),
    zelkova2d: fromHere('../../src/index.ts'),
  };
  const bundle = await rolldown({
    input: fromHere('inspector-page.ts'),
    resolve: { alias },
    logLevel: 'silent',
  });
  script = (await bundle.generate({ format: 'esm', codeSplitting: false })).output[0].code;
  browser = await chromium.launch({ executablePath: findChromium(), args: chromiumArgs });
});

afterAll(() => browser?.close());

async function open({ stage = '{}', before = '', options = '{}', device = {} } = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 900 }, ...device });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.setContent(HTML);
  await page.addScriptTag({ content: script, type: 'module' });
  await page.waitForFunction('window.setUp');
  /** Runs statements, and waits for the inspector's next turn. */
  const run = (code) => page.evaluate(`{ ${code}; passFrames(2) }`);
  await run(`setUp(${stage}); ${before}; window.inspector = attachInspector(stage, ${options})`);
  const button = (name) => page.getByRole('button', { name, exact: true });
  return {
    page,
    run,
    button,
    read: (expression) => page.evaluate(expression),
    press: (name) => button(name).click(),
    field: (name) => page.getByLabel(name, { exact: true }),
    names: () => page.locator('.row:visible .name').allTextContents(),
    title: () => page.locator('h3').textContent(),
    answer: (name) => page.getByRole('group', { name }).locator('p').textContent(),
    /** The box of one of the overlay's layers in the window, without its stroke. */
    drawn: (layer) =>
      page.locator(`zelkova2d-overlay .${layer}`).evaluate((path) => {
        const { x, y, width, height } = path.getBoundingClientRect();
        return [x, y, width, height].map(Math.round);
      }),
  };
}

test('the tree follows the game, and works by mouse and by keyboard', async () => {
  const { page, run, read, names, title } = await open({
    before: 'window.keys = 0; green.on("keydown", () => keys++)',
  });
  expect(await names()).toEqual(['root', 'group', 'green']);
  await page.getByRole('treeitem', { name: 'group' }).locator('.marker').click();
  await run('square(group, "late", "#000", 0, 0); red.removeFromParent()');
  await soon(names).toEqual(['root', 'group', 'blue', 'late', 'green']);
  await page.getByRole('treeitem', { name: 'blue' }).click();
  for (const [key, selected] of [
    ['ArrowDown', 'late'],
    ['ArrowLeft', 'group'],
    ['ArrowLeft', 'group'],
    ['ArrowDown', 'green'],
    ['Home', 'root'],
    ['ArrowRight', 'group'],
  ]) {
    await page.keyboard.press(key);
    expect(await title()).toContain(selected);
  }
  expect(await names()).toEqual(['root', 'group', 'green']);
  expect(await read('keys')).toBe(0);
  await page.mouse.click(10, 10);
  await page.keyboard.press('ArrowDown');
  expect(await read('keys')).toBe(1);

  await run('for (let i = 0; i < 50; i++) square(group, "n" + i, "#000", 0, 0); inspector.select(blue)');
  await run('blue.localZOrder = 1; stage.render()');
  await soon(async () => (await names()).join()).toContain('n49,blue');
  await run('zelkova.reparent(blue, group.getChildByName("n0"))');
  await soon(async () => (await names()).join()).toContain('blue,n1,');
});

test('markup in a name stays text', async () => {
  const name = '<img src=x onerror=console.error(1)>';
  const { page, run, press, field, names, title, answer } = await open({
    before: `group.name = red.name = '${name}'`,
  });
  await run('inspector.select(red); inspector.select(blue); inspector.select(red)');
  expect(await names()).toContain(name);
  expect(await title()).toContain(name);
  expect(await answer('Which is in front?')).toContain(name);
  expect(await field('name').inputValue()).toBe(name);
  await press('Draw list');
  expect(await names()).toContain(name);
  expect(await page.locator('img').count()).toBe(0);
});

test('100,000 churning nodes take a screenful of rows, and a few calls a refresh', async () => {
  const { page, run, read, press, names, title } = await open({
    before: `window.made = 0; window.add = () => square(group, 'n' + made, '#333', made++ % 400, 10, 1);
      while (made < 100000) add();
      window.churn = () => { for (const node of group.children.slice(0, 100)) { node.destroy(); add(); } };
      stage.render()`,
  });
  await run('inspector.select(group.getChildByName("n70000"))');
  expect(await names()).toContain('n70000');
  // Every question put to a node starts with this one, so it counts the nodes that the inspector looks at.
  await run(`window.asked = 0; const { isDestroyed } = zelkova.Node.prototype;
    zelkova.Node.prototype.isDestroyed = function () { asked++; return isDestroyed.call(this); };
    churn(); asked = 0; inspector.select(null); window.askedOnce = asked`);
  expect(await read('askedOnce')).toBeGreaterThan(0);
  expect(await read('askedOnce')).toBeLessThan(200);

  await run('window.timer = setInterval(churn, 50)');
  await page.getByRole('tree').hover();
  for (const distance of [-1e7, 900_000, 1e7]) {
    await page.mouse.wheel(0, distance);
    await run('');
    expect(await page.locator('.row').count()).toBeLessThan(20);
  }
  await run('clearInterval(timer); stage.render(); inspector.select(green)');
  expect(await names()).toContain(await read('"n" + (made - 1)'));
  await press('Draw list');
  await page.getByRole('listbox').press('Home');
  expect(await title()).toContain(await read('group.children[0].name'));
  expect(await page.locator('.readout').textContent()).toBe('100,003 of 100,003');
  expect(await page.locator('.row').count()).toBeLessThan(20);
});

test('it reaches the end of a list taller than a browser lays out, and of a very deep tree', async () => {
  const { page, run, names } = await open({
    before: `for (let i = 0; i < 400000; i++) group.addChild(new zelkova.Node());
      window.deep = green; for (let i = 0; i < 2000; i++) deep = deep.addChild(new zelkova.Node());
      deep.name = 'deep'; group.children[200000].name = 'middle'`,
  });
  for (const [node, name] of [
    ['group.children[200000]', 'middle'],
    ['deep', 'deep'],
  ]) {
    await run(`inspector.select(${node})`);
    expect(await names()).toContain(name);
    const list = await page.getByRole('tree').boundingBox();
    const row = await page.getByRole('treeitem', { selected: true }).boundingBox();
    expect(row.y).toBeGreaterThanOrEqual(list.y - 1);
    expect(row.y + row.height).toBeLessThanOrEqual(list.y + list.height + 1);
  }
});

test('the scrubber paints the frame draw by draw, and holds the game meanwhile', async () => {
  const { page, read, press, field, names } = await open();
  const picture = () => read('[colorAt(60, 110), colorAt(120, 150), colorAt(300, 150)]');
  await press('Draw list');
  expect(await names()).toEqual(['red', 'blue', 'green']);
  await field('Draws painted').press('Home');
  await soon(picture).toEqual([WHITE, WHITE, WHITE]);
  await page.keyboard.press('ArrowRight');
  await soon(picture).toEqual([RED, RED, WHITE]);
  await page.keyboard.press('ArrowRight');
  await soon(picture).toEqual([RED, BLUE, WHITE]);
  expect(await read('stage.isPaused()')).toBe(true);
  await press('Live');
  await soon(picture).toEqual([RED, BLUE, GREEN]);
  expect(await read('stage.isPaused()')).toBe(false);
});

test('a replay runs to the end, and leaves alone a pause of the game’s own', async () => {
  const { run, read, press } = await open({ before: 'stage.pause(); window.limits = []' });
  await run('stage.watchFrames(() => limits.push(stage.drawLimit))');
  await press('Draw list');
  await press('Replay');
  await soon(() => read('limits.at(-1)')).toBe(Infinity);
  const limits = await read('limits');
  expect(limits[0]).toBe(0);
  expect(limits).toEqual(limits.toSorted((a, b) => a - b));
  expect(await read('stage.isPaused()')).toBe(true);
});

test('picking selects what is painted there, and the game does not get the click', async () => {
  const { page, run, read, press, title, drawn } = await open({
    before: `window.presses = 0; stage.root.setContentSize(400, 300); stage.root.on('pointerdown', () => presses++);
      green.pickable = false;
      stage.root.addChild(new zelkova.Node()).setContentSize(400, 300);
      square(stage.root.addChild(new zelkova.ClippingNode({ x: 0, y: 0, width: 9, height: 9 })), 'cut', '#000', 0, 0, 400);
      stage.render()`,
  });
  for (const [x, y, name] of [
    [120, 150, 'blue'],
    [60, 190, 'red'],
    [300, 150, 'green'],
    [4, 296, 'cut'],
  ]) {
    await press('Pick');
    await page.mouse.click(x, y);
    expect(await title()).toContain(name);
  }
  await press('Pick');
  await page.mouse.move(120, 150);
  await soon(() => drawn('hovered')).toEqual([100, 80, 100, 100]);
  await page.keyboard.press('Escape');
  expect(await read('presses')).toBe(0);
  await page.mouse.click(120, 150);
  expect(await read('presses')).toBe(1);
  expect(await title()).toContain('cut');

  await run('square(stage.root, "veil", "#0008", 0, 0, 400); stage.render()');
  await press('Pick');
  for (const name of ['veil', 'blue', 'red', 'veil', 'blue']) {
    await page.mouse.click(120, 150);
    expect(await title()).toContain(name);
  }
  expect(await read('presses')).toBe(1);
  await page.mouse.click(300, 150);
  expect(await read('presses')).toBe(2);
});

test.each([
  ['showAll', '', [350, 100, 100, 100]],
  ['exactFit', '', [375, 100, 150, 100]],
  ['noBorder', '', [375, 75, 150, 150]],
  ['fixedWidth', '', [375, 0, 150, 150]],
  ['fixedHeight', '', [250, 100, 100, 100]],
  ['expand', '', [250, 100, 100, 100]],
  [undefined, 'border:6px solid;padding:4px;transform:scale(.5);transform-origin:0 0', [130, 55, 50, 50]],
])('the overlay and picking line up under %s %s', async (resolutionPolicy, css, box) => {
  const { page, press, title, drawn } = await open({
    stage: JSON.stringify({ resolutionPolicy }),
    before: `canvas.style.cssText += '${css}'`,
    device: { deviceScaleFactor: 1.5 },
  });
  await press('Pick');
  await page.mouse.click(box[0] + 3, box[1] + 3);
  expect(await title()).toContain('green');
  await soon(() => drawn('selected')).toEqual(box);
});

test('bounds and repaints are drawn over the canvas, not on it', async () => {
  const { run, read, press, drawn } = await open({
    before: 'window.dot = square(group, "dot", "#000", 60, 110, 10); stage.render()',
  });
  const picture = await read('canvas.toDataURL()');
  await press('Bounds');
  await press('Repaints');
  await soon(() => drawn('bounds')).toEqual([50, 80, 300, 120]);
  expect(await read('canvas.toDataURL()')).toBe(picture);
  await run('dot.x++; stage.step(0)');
  const [{ x, y, width, height }] = await read('stage.getRepaintedRects()');
  expect(width).toBeLessThan(400);
  expect(await drawn('repaints')).toEqual([x, 300 - y - height, width, height]);
});

test('edits reach the node and the canvas, and a bad one shows its error and changes nothing', async () => {
  const { page, run, read, field } = await open();
  const type = async (name, text) => {
    await field(name).fill(text);
    await field(name).press('Enter');
  };
  await run('inspector.select(red)');
  await type('localZOrder', '2');
  await soon(() => read('colorAt(120, 150)')).toBe(RED);
  await type('color', 'lime');
  await soon(() => read('colorAt(120, 150)')).toBe(GREEN);
  await field('visible').uncheck();
  await soon(() => read('colorAt(120, 150)')).toBe(BLUE);

  const state = () => read('[red.x, red.localZOrder, red.blendMode, red.getColor()]');
  const before = await state();
  for (const [name, text, subject = name] of [
    ['x', 'left'],
    ['x', ''],
    ['x', 'Infinity'],
    ['localZOrder', '1e99', 'local z'],
    ['blendMode', 'odd'],
    ['color', '#12', '#12'],
  ]) {
    await type(name, text);
    expect(await page.getByRole('alert').textContent()).toContain(subject);
    expect(await state()).toEqual(before);
  }
  await field('color').press('Escape');
  expect(await field('color').inputValue()).toBe('#00ff00');
  await run('red.y = 7.1');
  await soon(() => field('y').inputValue()).toBe('7.1');
  await run('red.setContentSize(607.1910112359551, 1)');
  await soon(() => field('width').inputValue()).toBe('607.191');

  await run('inspector.select(group)');
  for (const name of ['joinsYSort', 'isolated', 'cached']) await field(name).check();
  expect(await read('[group.joinsYSort, group.isolated, group.cached]')).toEqual([true, true, true]);
  await soon(() => page.getByRole('treeitem', { selected: true }).textContent()).toMatch(
    /joins ySort.*isolated · cached/,
  );
});

test('it says why a node does not show, and why one is in front of another', async () => {
  const { page, run, read, press, title, answer } = await open();
  await run('inspector.select(red); inspector.select(blue)');
  expect(await answer('Which is in front?')).toBe(await read('stage.explainOrder(blue, red).message'));
  await page.getByLabel('Keep comparing with').check();
  await run('inspector.select(green)');
  expect(await answer('Which is in front?')).toBe(await read('stage.explainOrder(green, red).message'));
  await run('group.visible = false; inspector.select(blue)');
  expect(await answer('Does it show?')).toBe(await read('zelkova.explainVisibility(blue).message'));
  await press('Select Node group');
  expect(await title()).toBe('Node group');
});

test('the graph has a bar for each frame that the game steps, and counts draws as the draw list does', async () => {
  const { page, run, press } = await open();
  await run('for (let i = 0; i < 7; i++) stage.step(0.01)');
  await soon(() => page.getByRole('img').getAttribute('aria-label')).toContain('last 7 frames');
  expect((await page.locator('path.paint').getAttribute('d')).match(/M/g)).toHaveLength(7);
  expect(await page.locator('.counters').textContent()).toContain('5 nodes · 3 drawn');
  await run(`square(group.addChild(new zelkova.ClippingNode({ x: 0, y: 0, width: 9, height: 9 })), 'cut', '#000', 0, 0);
    stage.render()`);
  await press('Draw list');
  expect(await page.locator('.readout').textContent()).toBe('4 of 4');
  expect(await page.locator('.counters').textContent()).toContain('4 drawn');
});

test('looking changes nothing, not even stored order', async () => {
  const state =
    'JSON.stringify([stage.counts, stage.stats, stage.time, group.children.map((node) => node.name)])';
  const { page, run, read, press } = await open({ before: `red.localZOrder = 5; window.before = ${state}` });
  await run('inspector.select(blue)');
  for (const name of ['Bounds', 'Repaints', 'Draw list', 'Tree', 'Pick']) await press(name);
  await page.mouse.click(60, 190);
  await run('');
  expect(await read(state)).toBe(await read('before'));
  expect(await read('before')).toContain('["red","blue"]');
});

test('it outlives destroyed nodes and a disposed stage', async () => {
  const { page, run, press, names, title } = await open({ before: 'stage.start()' });
  await run('inspector.select(blue); inspector.select(red)');
  await press('Bounds');
  await run('group.destroy()');
  await soon(names).toEqual(['root', 'green']);
  await soon(title).toContain('destroyed');
  await press('Draw list');
  await run('stage.stop(); green.destroy()');
  await press('Replay');
  await run('stage.dispose(); inspector.select(null)');
  expect(await page.getByRole('status').textContent()).toContain('disposed');
  expect(await page.locator('zelkova2d-overlay').count()).toBe(0);
  await run('inspector.close(); inspector.open(); inspector.dispose()');
});

test('dispose leaves nothing behind, even in mid-scrub and mid-pick', async () => {
  const { page, run, read, press, field } = await open({
    before: `window.markup = document.body.innerHTML; window.requests = 0; window.escapes = 0; window.watchers = stage.$context.phases.afterDraw.size;
      addEventListener('keydown', () => escapes++)`,
  });
  await press('Draw list');
  await field('Draws painted').press('Home');
  await press('Pick');
  await run('inspector.dispose(); inspector.dispose(); inspector.open(); inspector.select(red)');
  await page.keyboard.press('Escape');
  await read(`const request = requestAnimationFrame; window.requestAnimationFrame = () => requests++;
    new Promise((done) => request(() => request(done)))`);
  expect(
    await read(
      '[document.body.innerHTML === markup, requests, escapes, stage.$context.phases.afterDraw.size - watchers]',
    ),
  ).toEqual([true, 0, 1, 0]);
  expect(await read('[stage.isPaused(), stage.drawLimit, colorAt(120, 150)]')).toEqual([
    false,
    Infinity,
    BLUE,
  ]);
});

test('it opens and closes by keyboard, in a container, and fits a phone', async () => {
  const { page, read, press, button } = await open({
    options: '{ container: document.querySelector("aside"), open: false, onClose: () => closes++ }',
    before: 'window.closes = 0; document.querySelector("main").remove(); red.name = "long".repeat(99)',
    device: { viewport: { width: 320, height: 640 } },
  });
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await read('inspector.select(red)');
  await press('Pause');
  expect(await read('stage.isPaused()')).toBe(true);
  const overflows = await page
    .locator('html, aside .panel, aside .body')
    .evaluateAll((all) => all.map((box) => box.scrollWidth - box.clientWidth));
  expect(overflows).toEqual([0, 0, 0]);
  await button('Close').press('Enter');
  expect(await read('closes')).toBe(1);
  expect(await button('Inspector').evaluate((launcher) => launcher.matches(':focus'))).toBe(true);
  expect(await read('stage.isPaused()')).toBe(false);
});

test('it takes a headless stage, and refuses what is not a stage, an element or a node', async () => {
  const { run, read, button, names } = await open();
  const codeOf = (call) => read(`try { ${call} } catch (error) { error.code }`);
  expect(await codeOf('attachInspector({})')).toBe('INVALID_ARGUMENT');
  expect(await codeOf('attachInspector(stage, { container: "aside" })')).toBe('INVALID_ARGUMENT');
  expect(await codeOf('inspector.select("red")')).toBe('NOT_A_NODE');
  expect(await codeOf('stage.watchFrames(1)')).toBe('INVALID_ARGUMENT');
  expect(await codeOf('inspector.dispose(); stage.dispose(); attachInspector(stage)')).toBe('DISPOSED');
  await run('attachInspector(new zelkova.Stage({ width: 9, height: 9 }))');
  expect(await names()).toEqual(['root']);
  expect(await button('Pick').isDisabled()).toBe(true);
});
