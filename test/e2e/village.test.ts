// The village's menus, gone through with each kind of input. Everything is found by role and name.
import { expect, test } from 'vitest';
import { useSite } from './site';

const open = useSite('build');
const PATIENCE = { timeout: 30_000 };

/** One page serves all four, since each leaves the menus closed. */
async function visit() {
  const page = await open.shared('village/', { viewport: { width: 640, height: 640 }, hasTouch: true });
  const find = (role, name?) => page.locator('.view').getByRole(role, { name, exact: true });
  await find('button', 'Bag').waitFor();
  const frames = () =>
    page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
  const expectText = (text) => expect.poll(() => find('status').textContent(), PATIENCE).toContain(text);
  /** A dialog covers the village until it has faded. */
  const faded = () =>
    page.evaluate(`(async () => {
      for (let frame = 0; frame < 24; frame++) await new Promise(requestAnimationFrame);
    })()`);
  const closed = async () => expect(await faded().then(() => find('dialog').count())).toBe(0);
  return {
    page,
    find,
    frames,
    expectText,
    closed,
    async pointOn(role, name, across = 0.5) {
      const { x, y, width, height } = await find(role, name).boundingBox();
      return [x + width * across, y + height / 2];
    },
    async expectSettings(name, zoom, night) {
      await frames();
      const shown = [
        find('textbox', 'Name').inputValue(),
        find('slider', 'Zoom').inputValue(),
        find('switch', 'Night').isChecked(),
      ];
      expect(await Promise.all(shown)).toEqual([name, zoom, night]);
    },
    /** Goes on to the end of what the Elder says. */
    async listen(name, next) {
      await expectText(`Hello, ${name}!`);
      const lines = new Set();
      for (let presses = 0; presses < 12 && (await find('dialog', 'Elder').count()); presses++) {
        const line = await find('status').textContent();
        lines.add(line);
        await next();
        await (line.endsWith('lamps lit.') ? faded() : frames());
      }
      expect([lines.size, await find('dialog').count()]).toEqual([4, 0]);
    },
  };
}

test('by mouse', async () => {
  const { page, frames, closed, pointOn, expectText, expectSettings, listen } = await visit();
  const click = async (...what) => page.mouse.click(...(await pointOn(...what)));
  await click('button', 'Settings');
  await click('textbox', 'Name');
  await page.keyboard.type('<b>Go</b>');
  await click('slider', 'Zoom', 0.02);
  await click('switch', 'Night');
  await expectSettings('<b>Go</b>', '1.5', true);
  await click('switch', 'Night');
  await click('button', 'Close (Esc)');
  await closed();

  await click('button', 'Bag');
  await page.mouse.move(...(await pointOn('group', 'Things')));
  await page.mouse.wheel(0, 900);
  await frames();
  await click('button', 'Gem');
  await expectText('Gem: not found yet.');
  await click('button', 'Close (B)');
  await closed();

  await click('button', 'Talk to Elder');
  await listen('<b>Go</b>', () => page.mouse.click(100, 300));
});

test('by touch', async () => {
  const { page, frames, closed, pointOn, expectText, expectSettings, listen } = await visit();
  const tap = async (...what) => page.touchscreen.tap(...(await pointOn(...what)));
  await tap('button', 'Settings');
  await tap('textbox', 'Name');
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText('けやき');
  await tap('slider', 'Zoom', 0.16);
  await expectSettings('けやき', '2', false);
  await tap('button', 'Close (Esc)');
  await closed();

  await tap('button', 'Bag');
  const [x, y] = await pointOn('group', 'Things');
  const session = await page.context().newCDPSession(page);
  for (const [type, up] of [
    ['touchStart', -60],
    ['touchMove', -30],
    ['touchMove', 100],
    ['touchMove', 260],
    ['touchEnd'],
  ])
    await session.send('Input.dispatchTouchEvent', { type, touchPoints: up ? [{ x, y: y - up }] : [] });
  await frames();
  await expectText('You have found 0 of 9');
  await tap('button', 'Gem');
  await expectText('Gem: not found yet.');
  await tap('button', 'Close (B)');
  await closed();

  await tap('button', 'Talk to Elder');
  await listen('けやき', () => page.touchscreen.tap(100, 300));
});

test('by keyboard alone', async () => {
  const { page, find, expectText, expectSettings, listen } = await visit();
  const press = async (keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };
  const tabTo = async (name, key) => {
    const focused = find('button', name).and(page.locator(':focus'));
    for (let presses = 0; presses < 20 && !(await focused.count()); presses++) await press(key);
  };
  await tabTo('Settings', 'Tab');
  await press('Enter');
  await find('textbox', 'Name').and(page.locator(':focus')).waitFor();
  await press('Control+a B e a Tab Home ArrowRight ArrowDown Space');
  await expectSettings('Bea', '1.75', true);
  await press('Space Escape Shift+Tab Space');
  await press(`${'ArrowDown '.repeat(8)}Enter`);
  await expectText('Gem: not found yet.');
  await press('KeyB');
  await tabTo('Talk to Elder', 'Shift+Tab');
  await press('Enter');
  await listen('Bea', () => press('Enter'));
  await press('Escape');
});

test('the page keys scroll the bag', async () => {
  const { page, find, closed } = await visit();
  await find('button', 'Bag').press('Enter');
  const list = await find('group', 'Things').boundingBox();
  const isShown = async (row) => {
    const box = (await row.count()) && (await row.boundingBox());
    return box && box.y >= list.y && box.y < list.y + list.height - 20;
  };
  expect(await isShown(find('button', 'Gem'))).toBeFalsy();
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press('PageDown');
  await expect.poll(() => isShown(find('button', 'Gem')), PATIENCE).toBe(true);
  await page.keyboard.press('KeyB');
  await closed();
});

test('by gamepad', async () => {
  const { page, find, frames, expectText, expectSettings, listen } = await visit();
  const PLACES = { A: 0, B: 1, Y: 3, Start: 9, Down: 13, Left: 14, Right: 15 };
  /** Each reading lasts for one frame. */
  const play = (readings) =>
    page.evaluate(async (queue) => {
      for (const { place, axes = [0, 0] } of queue) {
        const buttons = Array.from({ length: 17 }, (_, i) => ({ value: Number(i === place) }));
        await new Promise((done) => {
          navigator.getGamepads = () => (done(0), [{ index: 0, connected: true, buttons, axes }]);
        });
      }
    }, readings);
  const press = (names) => play(names.split(' ').flatMap((name) => [{ place: PLACES[name] }, {}]));

  await press('Start Down');
  const name = await find('textbox', 'Name').inputValue();
  const zoom = Number(await find('slider', 'Zoom').inputValue());
  await press('Right Right Left Down A');
  await expectSettings(name, String(zoom + 0.25), true);
  await press(`A B Y ${'Down '.repeat(8)}A`);
  await expectText('Gem: not found yet.');
  await press('B');

  // The Elder is a few steps north.
  for (let tries = 0; tries < 60 && !(await find('dialog').count()); tries++) {
    await play([...Array(2).fill({ axes: [0, -1] }), {}]);
    await press('A');
    await frames();
  }
  await listen(name || 'Traveller', () => press('A'));
});
