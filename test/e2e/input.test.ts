// Real mouse, touch and key events, on a page that can scroll.
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { useBundledPage } from './bundled-page';

const HTML = '<body style="margin:0;height:5000px"><canvas style="display:block"></canvas><input>';
const PATIENCE = { timeout: 20_000 };
const openPage = useBundledPage('input-page.ts', HTML, { width: 600, height: 500 });

/** Nodes `a` and `b` are 100 square, at (0, 0) and (200, 0) on the page. */
async function open(...listeners) {
  const page = await openPage();
  for (const words of listeners) await page.evaluate(`listen(...${JSON.stringify(words.split(' '))})`);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  return {
    page,
    touch,
    async swipeUp(x) {
      await touch('touchStart', [x, 90]);
      for (const y of [70, 50, 30, 10]) await touch('touchMove', [x, y]);
      await touch('touchEnd');
    },
    expectLog: (text) => expect.poll(() => page.evaluate('log.join(" ")'), PATIENCE).toBe(text),
    expectScroll: () => expect.poll(() => page.evaluate('scrollY'), PATIENCE).toBeGreaterThan(0),
    async expectNoScroll() {
      for (let frame = 0; frame < 10; frame++) await page.evaluate('new Promise(requestAnimationFrame)');
      expect(await page.evaluate('scrollY')).toBe(0);
    },
  };
}

test('a mouse hovers, clicks, and drags beyond the canvas', async () => {
  const { page, expectLog } = await open('a pointerover pointerout pointerup click');
  await page.mouse.click(50, 50);
  await page.mouse.down();
  await page.mouse.move(550, 450);
  await page.mouse.up();
  await expectLog('a:pointerover a:pointerup a:click a:pointerout a:pointerup');
  expect(await page.evaluate('[last.x, last.y].map(Math.round)')).toEqual([550, -150]);
});

test('two fingers press two nodes', async () => {
  const { touch, expectLog } = await open('a pointerdown click', 'b pointerdown click');
  await touch('touchStart', [50, 50]);
  await touch('touchStart', [50, 50], [250, 50]);
  await touch('touchEnd');
  await expectLog('a:pointerdown b:pointerdown a:click b:click');
});

test('a swipe scrolls the page unless it starts on a listener', async () => {
  const { swipeUp, expectLog, expectScroll, expectNoScroll } = await open('a pointerup pointercancel');
  await swipeUp(50);
  await expectLog('a:pointerup');
  await expectNoScroll();
  await swipeUp(250);
  await expectScroll();
});

test('the wheel scrolls the page unless it is over a wheel listener', async () => {
  const { page, expectLog, expectScroll, expectNoScroll } = await open('a wheel', 'b click');
  await page.mouse.move(50, 50);
  await page.mouse.wheel(0, 40);
  await expectLog('a:wheel');
  await expectNoScroll();
  await page.mouse.move(250, 50);
  await page.mouse.wheel(0, 40);
  await expectScroll();
});

test.each([
  'listen("a", "keydown")',
  'stage.input.captureKeys(["ArrowDown"])',
  'stage.input.isKeyDown("ArrowDown")',
])('arrow keys do not scroll after %s', async (use) => {
  const { page, expectNoScroll } = await open();
  await page.evaluate(use);
  await page.keyboard.press('ArrowDown');
  await expectNoScroll();
});

test('arrow keys scroll a page whose stage does not use them', async () => {
  const { page, expectScroll } = await open('a click');
  await page.keyboard.press('ArrowDown');
  await expectScroll();
});

test('typing in a field is left alone, but a key held from before is released', async () => {
  const { page, expectLog } = await open('a keydown keyup');
  await page.keyboard.down('KeyW');
  await page.focus('input');
  await page.keyboard.up('KeyW');
  await page.keyboard.type('a b');
  await expectLog('a:keydown a:keyup');
  expect(await page.inputValue('input')).toBe('a b');
});

test.each([
  [
    'focus moves to a frame',
    'document.body.appendChild(document.createElement("iframe")).contentWindow.focus()',
  ],
  [
    'the tab is hidden',
    'Object.defineProperty(document, "hidden", { value: true }).dispatchEvent(new Event("visibilitychange"))',
  ],
])('keys and presses end when %s', async (_, leave) => {
  const { page, expectLog } = await open('a keyup pointercancel click');
  await page.mouse.move(50, 50);
  await page.mouse.down();
  await page.keyboard.down('KeyW');
  expect(await page.evaluate('stage.input.isKeyDown("KeyW")')).toBe(true);
  await page.evaluate(leave);
  await page.mouse.up();
  await expectLog('a:keyup a:pointercancel');
  expect(await page.evaluate('stage.input.isKeyDown("KeyW")')).toBe(false);
});

test('releasing Meta releases the keys whose release macOS hides', async () => {
  const { page } = await open();
  for (const key of ['ShiftLeft', 'MetaLeft', 'KeyD']) await page.keyboard.down(key);
  await page.keyboard.up('MetaLeft');
  expect(
    await page.evaluate('["ShiftLeft", "MetaLeft", "KeyD"].filter((code) => stage.input.isKeyDown(code))'),
  ).toEqual(['ShiftLeft']);
});

test("a handler's error goes to onError, and a disposed stage lets go of the page", async () => {
  const { page, expectLog, expectScroll } = await open('a keydown');
  await page.evaluate(
    'stage.onError = (error) => log.push(error.message); stage.root.on("keydown", () => { throw Error("oops") }); 0',
  );
  await page.keyboard.press('KeyW');
  await expectLog('a:keydown oops');
  await page.evaluate('stage.input.isKeyDown("ArrowDown"); stage.dispose()');
  await page.keyboard.press('ArrowDown');
  await expectScroll();
});

test('a touch takes the keyboard from a field, as a click does, and Tab reaches the canvas', async () => {
  const { page, touch, expectLog } = await open('a pointerup keydown');
  await page.focus('input');
  await touch('touchStart', [50, 50]);
  await touch('touchEnd');
  await page.keyboard.press('KeyW');
  await expectLog('a:pointerup a:keydown');
  const focus = () =>
    page.evaluate('[document.activeElement.localName, getComputedStyle(stage.canvas).outlineStyle]');
  expect([await page.inputValue('input'), await focus()]).toEqual(['', ['canvas', 'none']]);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Shift+Tab');
  expect(await focus()).toEqual(['canvas', 'auto']);
});

test("a page's control keeps only the keys that it uses", async () => {
  const { page } = await open();
  await page.evaluate('stage.root.on("keydown", ({ code }) => log.push(code)); 0');
  const heard = {};
  for (const type of ['checkbox', 'range', 'submit', 'email']) {
    await page.evaluate(`Object.assign(document.querySelector("input"), { type: "${type}" }).focus()`);
    for (const key of ['KeyW', 'Space', 'ArrowLeft']) await page.keyboard.press(key);
    heard[type] = await page.evaluate('log.splice(0).join(" ")');
  }
  expect(heard).toEqual({
    checkbox: 'KeyW ArrowLeft',
    range: 'KeyW Space',
    submit: 'KeyW ArrowLeft',
    email: '',
  });
});

test('a click lands on the pixel under it, however CSS shows the canvas', async () => {
  const { page } = await open();
  await page.evaluate('mark(120, 210); stage.root.on("pointerdown", (event) => (window.last = event)); 0');
  const style = await page.addStyleTag({ content: 'canvas {}' });
  for (const css of [
    'body { height: 400px !important; width: 400px; transform: rotate(90deg) }',
    'canvas { scale: -1 0.8; rotate: 20deg; border: 9px solid; padding: 5px 20px }',
    'canvas { zoom: 1.25; transform: skewX(10deg); border: 8px solid }',
    'canvas { width: 580px; height: 200px; object-fit: contain; object-position: right 30px top }',
    'canvas { width: 300px; height: 450px; object-fit: cover }',
  ]) {
    await style.evaluate((element, text) => (element.textContent = text), css);
    await page.mouse.click(...(await findRed(await page.screenshot({ scale: 'css' }))));
    const [x, y] = await page.evaluate('[last.x, last.y]');
    expect(Math.hypot(x - 120, y - 210), css).toBeLessThan(2);
  }
});

/** The middle of a screenshot's red pixels. */
async function findRed(png) {
  const image = await loadImage(png);
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  let [x, y, count] = [0, 0, 0];
  for (let i = 0; i < data.length / 4; i++) {
    if (data[i * 4] < 200 || data[i * 4 + 1] > 100) continue;
    x += (i % image.width) + 0.5;
    y += Math.floor(i / image.width) + 0.5;
    count++;
  }
  return [x / count, y / count];
}

test('two mouse buttons are each reported, the menu can be refused, and the cursor is shown', async () => {
  const { page, expectLog } = await open();
  await page.evaluate(`{
    const a = stage.root.getChildByName('a');
    a.cursor = 'grab';
    for (const type of ['pointerdown', 'pointerup', 'click']) a.on(type, ({ button }) => log.push(type + button));
    stage.input.contextMenu = false;
    addEventListener('contextmenu', (event) => (window.refused = event.defaultPrevented));
  }`);
  await page.mouse.move(50, 50);
  for (const [action, button] of [
    ['down', 'left'],
    ['down', 'right'],
    ['up', 'left'],
    ['up', 'right'],
  ])
    await page.mouse[action]({ button });
  await expectLog('pointerdown0 pointerdown2 pointerup0 click0 pointerup2');
  expect(await page.evaluate('[refused, stage.canvas.style.cursor]')).toEqual([true, 'grab']);
  await page.evaluate('stage.dispose()');
  expect(await page.evaluate('[stage.canvas.style.cursor, stage.canvas.tabIndex]')).toEqual(['', -1]);
});
