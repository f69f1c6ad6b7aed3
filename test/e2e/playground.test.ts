import type { Page } from 'playwright';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cards, STAGE_SIZE } from '../../demo/playground/cards.js';
import type { CardName } from '../../demo/playground/edits.js';
import { sidewaysOverflow, useSite } from './site.js';
import { expectSource } from './toolbar.js';

const open = useSite();

async function openPreset(title: string, options?) {
  const page = await (options ? open('', options) : open.shared(''));
  await page.getByRole('button', { name: title }).click();
  return page;
}

/** Checks the draw list, and that the canvas matches those cards painted with drawImage in that order. */
async function expectDrawn(page: Page, order: string) {
  expect((await page.locator('#draw-list b').allTextContents()).join(' ')).toBe(order);
  expect(await countWrongPixels(page, order)).toBeLessThan(100);
}

async function countWrongPixels(page: Page, order: string) {
  const names = order.split(' ').filter((name) => name !== 'root') as CardName[];
  const layers = names.map((name) => ({ ...cards[name], image: `art/card-${name.toLowerCase()}.png` }));
  return page.evaluate(
    async ({ pictures, width, height }) => {
      const reference = new OffscreenCanvas(width, height).getContext('2d')!;
      for (const { image, x, y, rotation } of pictures) {
        const bitmap = await createImageBitmap(await (await fetch(image)).blob());
        reference.setTransform(new DOMMatrix().translate(x, height - y).rotate(rotation));
        reference.drawImage(bitmap, -bitmap.width / 2, -bitmap.height / 2);
      }
      const context = document.querySelector('canvas')!.getContext('2d')!;
      const actual = context.getImageData(0, 0, width, height).data;
      const expected = reference.getImageData(0, 0, width, height).data;
      let wrong = 0;
      for (let i = 0; i < actual.length; i++) if (Math.abs(actual[i]! - expected[i]!) > 24) wrong++;
      return wrong;
    },
    { pictures: layers, ...STAGE_SIZE },
  );
}

async function type(page: Page, label: string, value: string) {
  await page.getByLabel(label).fill(value);
  await page.keyboard.press('Enter');
}

describe('presets', () => {
  test.each([
    ['Last in, on top', 'root A B', 'root B A'],
    ['Global beats local', 'root C A B', 'root B C A'],
    ['Behind the parent', 'root B A C', 'root A C B'],
    ['A perfect tie', 'root A B C', 'root B C A'],
  ])('"%s" draws %s, and %s after its suggestion', async (title, before, after) => {
    const page = await openPreset(title);
    await expectDrawn(page, before);
    expect(await countWrongPixels(page, after)).toBeGreaterThan(10_000);

    await page.locator('#suggestion').click();
    await expectDrawn(page, after);

    await page.getByRole('button', { name: title }).click();
    await expectDrawn(page, before);
  });

  test('the tie really has three equal keys', async () => {
    const page = await openPreset('A perfect tie');
    const [, ...keys] = await page.locator('#draw-list span').allTextContents();
    expect(keys).toEqual(Array(3).fill('global 0 · local 0 · arrival 1'));
  });
});

test('the draw list says why each card is in front of the one before', async () => {
  const page = await openPreset('Last in, on top');
  const reasons = page.locator('#draw-list p');
  expect(await reasons.count()).toBe(2);
  expect(await reasons.last().textContent()).toMatch(/"B" is in front of .*"A"/);
  await type(page, 'Global z of A', '3');
  expect(await reasons.last().textContent()).toMatch(/"A" is in front of .*"B".*globalZOrder/);
});

test('the inspector follows a change of preset, and the panels follow its edits', async () => {
  const page = await openPreset('Behind the parent');
  await page.locator('#show-inspector').click();
  onTestFinished(() => page.locator('#show-inspector').click());
  await page.getByRole('tree').waitFor();
  await page.getByRole('button', { name: 'Last in, on top' }).click();
  await page.getByRole('treeitem').nth(1).click();
  await page.getByRole('group', { name: 'Properties' }).getByLabel('localZOrder').fill('4');
  await page.keyboard.press('Enter');
  await expect.poll(() => page.getByLabel('Local z of A').inputValue(), { timeout: 30_000 }).toBe('4');
  await expectDrawn(page, 'root B A');

  await page.getByRole('group', { name: 'Properties' }).getByLabel('scaleX').fill('0');
  await page.keyboard.press('Enter');
  await page.locator('option:disabled', { hasText: 'A has a scale of 0' }).waitFor({ state: 'attached' });
  const calls = await page.locator('#calls').textContent();
  await page.getByLabel('Parent of B').press('ArrowDown');
  expect(await page.getByLabel('Parent of B').inputValue()).toBe('root');
  expect(await page.locator('#calls').textContent()).toBe(calls);
});

test('the development server shows the source as it is on disk', async () => {
  await expectSource(await openPreset('Last in, on top', {}), 'playground', 'index.html');
});

describe('controls', () => {
  test('local and global z restack the cards', async () => {
    const page = await openPreset('A perfect tie');
    await type(page, 'Local z of C', '-1');
    await expectDrawn(page, 'C root A B');
    await type(page, 'Global z of A', '0.5');
    await expectDrawn(page, 'C root B A');
    expect(await page.locator('#calls').textContent()).toMatch(/A\.setGlobalZOrder\(0\.5\);$/);
  });

  test('hiding a parent hides its children', async () => {
    const page = await openPreset('Behind the parent');
    await page.getByLabel('A is visible').uncheck();
    await expectDrawn(page, 'root');
    await page.getByLabel('A is visible').check();
    await expectDrawn(page, 'root B A C');
  });

  test('a new parent changes the stacking and leaves the card where it lies', async () => {
    const page = await openPreset('Last in, on top');
    await page.getByLabel('Parent of A').selectOption('B');
    await expectDrawn(page, 'root B A');
  });

  test('a removed card takes its children with it, and comes back on top', async () => {
    const page = await openPreset('Behind the parent');
    await page.getByRole('button', { name: 'Add D' }).click();
    await page.getByLabel('Remove A').click();
    await expectDrawn(page, 'root D');
    await page.getByRole('button', { name: 'Add A (with B, C)' }).click();
    await expectDrawn(page, 'root D B A C');
  });

  test('a parent that would make a cycle says so, and the arrow keys pass over it', async () => {
    const page = await openPreset('Behind the parent');
    await page.getByRole('button', { name: 'Add D' }).click();
    const parent = page.getByLabel('Parent of A');
    expect(await parent.locator(':disabled').allTextContents()).toEqual(['B is inside A', 'C is inside A']);
    await parent.press('ArrowDown');
    expect(await parent.inputValue()).toBe('D');
    await expectDrawn(page, 'root D B A C');
  });

  test('a double click removes or adds one card', async () => {
    const page = await openPreset('A perfect tie');
    await page.getByLabel('Remove A').dblclick();
    await expectDrawn(page, 'root B C');
    await page.getByRole('button', { name: 'Add A' }).dblclick();
    await expectDrawn(page, 'root B C A');
  });

  test('a z that is empty or no number is refused', async () => {
    const page = await openPreset('Global beats local');
    for (const [label, key, kept] of [
      ['Local z of A', 'e', '2'],
      ['Global z of B', 'Backspace', '1'],
    ]) {
      await page.getByLabel(label).selectText();
      await page.keyboard.press(key);
      await page.keyboard.press('Enter');
      expect(await page.getByRole('alert').textContent()).toContain('must be a number');
      expect(await page.getByLabel(label).inputValue()).toBe(kept);
    }
    await expectDrawn(page, 'root C A B');
    await type(page, 'Local z of A', '3');
    expect(await page.locator('#problem').textContent()).toBe('');
  });

  test("a fractional local z shows the engine's error and changes nothing", async () => {
    const page = await openPreset('Last in, on top');
    await type(page, 'Local z of A', '1.5');
    expect(await page.getByRole('alert').textContent()).toContain('1.5');
    expect(await page.getByLabel('Local z of A').inputValue()).toBe('0');
    await expectDrawn(page, 'root A B');
  });

  test('a local z that is too large is told the limit', async () => {
    const page = await openPreset('Last in, on top');
    await type(page, 'Local z of A', '1e10');
    expect(await page.getByRole('alert').textContent()).toMatch(/Keep it between .* 2,147,483,647\.$/);
  });

  test('a click that brings up an error, by leaving a field, still lands', async () => {
    const page = await openPreset('Last in, on top');
    await page.getByLabel('Local z of A').fill('1.5');
    await page.getByRole('button', { name: 'Add C' }).click();
    await expectDrawn(page, 'root A B C');
  });

  test('the keyboard reaches every control, and edits keep the focus', async () => {
    const page = await openPreset('Last in, on top');
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'ArrowUp');
    await expectDrawn(page, 'root B A');
    await press('Tab', 'ArrowDown');
    await expectDrawn(page, 'A root B');
    await press('ArrowUp', 'Tab', 'ArrowDown');
    expect(await page.getByLabel('Parent of A').inputValue()).toBe('B');
    await press('Tab', 'Space');
    await expectDrawn(page, 'root B');
    await press('Space', 'Tab', 'Enter');
    await expectDrawn(page, 'root B');
    await press('Enter');
    await expectDrawn(page, 'root B A');
  });
});

test('the deepest tree fits a phone 320 pixels wide', async () => {
  const page = await openPreset('Behind the parent', { viewport: { width: 320, height: 640 } });
  await page.getByRole('button', { name: 'Add D' }).click();
  await page.getByLabel('Parent of C').selectOption('B');
  await page.getByLabel('Parent of D').selectOption('C');
  await expectDrawn(page, 'root B C D A');
  expect(await sidewaysOverflow(page)).toBe(0);
  expect(await page.locator('#tree').evaluate((tree) => tree.scrollWidth - tree.clientWidth)).toBe(0);
});
