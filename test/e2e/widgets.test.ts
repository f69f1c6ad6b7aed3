// Widgets on a real page: their mirrored elements, the page's focus, and typing.
import { expect, test } from 'vitest';
import { useBundledPage } from './bundled-page';

const HTML =
  '<body style="margin:0"><button id=before style="display:block;height:20px">Before</button>' +
  '<div id=wrapper style="margin-left:30px"><canvas style="display:block"></canvas></div><button id=after>After</button>';
const openPage = useBundledPage('widgets-page.ts', HTML, { width: 600, height: 560 });

async function open(script = 'openGallery()') {
  const page = await openPage();
  await page.evaluate(`{ ${script} }`);
  const step = () => page.evaluate('stage.step(1 / 60)');
  return {
    page,
    step,
    heard: () => page.evaluate('log.splice(0).join(" ")'),
    active: () =>
      page.evaluate('(e => e.id || e.ariaLabel || e.textContent || e.localName)(document.activeElement)'),
    async press(...keys) {
      for (const key of keys) {
        await page.keyboard.press(key);
        await step();
      }
    },
    async middleOf(role, name) {
      const { x, y, width, height } = await page.getByRole(role, { name, exact: true }).boundingBox();
      return [x + width / 2, y + height / 2];
    },
  };
}

test('each widget is in the page with its role, name and state, and markup stays text', async () => {
  const { page, step } = await open();
  await page.evaluate(
    'widgets.toggle.checked = true; widgets.close.enabled = false; widgets.field.text = "<i>Ann"',
  );
  await step();
  expect(await page.locator('#wrapper').ariaSnapshot()).toBe(
    [
      '- dialog "Settings":',
      '  - textbox "Name": <i>Ann',
      '  - switch "Music" [checked]',
      '  - slider "Volume": "4"',
      '  - progressbar "Health"',
      '  - progressbar "Reload"',
      '  - group "Items":',
      ...[0, 1, 2, 3, 4].map((row) => `    - button "Row ${row}"`),
      '  - button "<b>Go</b>" [disabled]',
    ].join('\n'),
  );
  expect(await page.getByRole('progressbar', { name: 'Health' }).getAttribute('aria-valuenow')).toBe('70');
  expect(await page.locator('b, i').count()).toBe(0);
});

test('an element lies on its widget, however the canvas is shown', async () => {
  const { page, step, middleOf, heard } = await open();
  for (const change of [
    '',
    'wrapper.style.cssText = "width:480px;rotate:90deg;scale:0.8"',
    'stage.canvas.style.cssText += "width:300px;height:400px;object-fit:contain;border:9px solid;translate:20px 5px"',
    'wrapper.style.cssText = "width:500px;height:300px"; stage.setDesignResolutionSize(480, 480, "showAll")',
    // The scale stays the same, as when a phone turns.
    'wrapper.style.cssText = "width:300px;height:500px"',
  ]) {
    await page.evaluate(
      `${change}; new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))`,
    );
    await step();
    await page.mouse.click(...(await middleOf('button', 'Row 1')));
    await page.mouse.click(...(await middleOf('slider', 'Volume')));
    expect(await heard(), change).toBe('row:1 volume:5');
    await page.evaluate('widgets.slider.value = 0');
  }
});

test('Tab goes round a dialog that Escape closes, and otherwise can leave either way', async () => {
  const { page, press, active, heard } = await open();
  await press('Shift+Tab');
  expect(await active()).toBe('<b>Go</b>');
  await press('Tab');
  expect(await active()).toBe('Name');
  await page.evaluate('widgets.dialog.onCancel = null');
  await press('Shift+Tab', 'Shift+Tab');
  expect(await active()).toBe('before');
  await press('Enter', 'Tab', 'Tab', 'Tab', 'Space', 'Tab', 'ArrowRight', 'End', 'Tab', 'Enter');
  expect(await heard()).toBe('music:true volume:5 volume:10 row:0');
  await press(...Array(29).fill('Tab'), 'Space');
  expect([await heard(), await page.evaluate('widgets.list.scrollY')]).toEqual(['row:29', 1096]);
  await press('Tab', 'Tab');
  expect([await active(), await page.evaluate('z.getFocus(stage)')]).toEqual(['after', null]);
  await press('Shift+Tab', 'Enter');
  expect([await active(), await page.getByRole('dialog').count()]).toEqual(['canvas', 0]);
  const outline = () => page.evaluate('getComputedStyle(stage.canvas).outlineStyle');
  expect(await outline()).toBe('auto');
  await press('w');
  expect(await outline()).toBe('none');
});

test('Tab leaves even when widgets have changed order, and Enter works after a click on a dialog', async () => {
  const { page, press, active, heard } = await open(
    `const [a, b] = ['a', 'b'].map((text) => add(new z.Button({ text })));
     a.localZOrder = 1;
     z.setFocus(stage, b)`,
  );
  await press('Tab', 'Tab');
  expect(await active()).toBe('after');
  await page.evaluate(
    `add(new z.Dialog({ accessibleName: 'Sign' })).on('click', (e) => log.push(e.pointerType))`,
  );
  expect(await active()).toBe('Sign');
  await page.mouse.click(50, 50);
  await press('Enter');
  expect(await heard()).toBe('mouse keyboard');
});

test('a tapped field takes typing, paste and composition, and the game hears none of it', async () => {
  const { page, step, press, heard, middleOf } = await open(
    `stage.root.on('keydown', ({ code }) => log.push(code));
     window.field = add(new z.TextField({ placeholder: 'Name', maxLength: 8, onSubmit: (text) => log.push(text) }))`,
  );
  await page.touchscreen.tap(...(await middleOf('textbox', 'Name')));
  await press('w', 'Space', 'ArrowLeft', 'a', 'End');
  const session = await page.context().newCDPSession(page);
  await session.send('Input.imeSetComposition', { text: 'にほ', selectionStart: 2, selectionEnd: 2 });
  await step();
  await page.keyboard.insertText('日本');
  await press('Control+a', 'Control+c', 'End', 'Control+v', 'Enter');
  expect(await heard()).toBe('wa 日本wa ');
  await page.mouse.click(60, 60);
  await press('w');
  expect([await heard(), await page.evaluate('field.text')]).toEqual(['KeyW', 'wa 日本wa ']);
});

test('a field leaves out whole the characters that do not fit', async () => {
  const { page, press, middleOf } = await open(
    `window.field = add(new z.TextField({ placeholder: 'Name', text: 'az', maxLength: 8 }))`,
  );
  await page.mouse.click(...(await middleOf('textbox', 'Name')));
  await press('End', 'ArrowLeft');
  await page.keyboard.insertText('🇯🇵🇫🇷');
  await press('b');
  expect(await page.evaluate('field.text')).toBe('a🇯🇵bz');
});

test('the game gets a drag on a canvas that is selected', async () => {
  const { page, heard } = await open(
    `for (const type of ['pointerup', 'pointercancel']) stage.root.on(type, () => log.push(type))`,
  );
  await page.keyboard.press('Control+a');
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(200, 200, { steps: 4 });
  await page.mouse.up();
  expect(await heard()).toBe('pointerup');
});

test('a thumb on a stick steers, and does not scroll the page', async () => {
  const { page, step } = await open(
    `document.body.style.height = '3000px'; window.stick = add(new z.TouchStick(), 0, 0)`,
  );
  const session = await page.context().newCDPSession(page);
  for (const [type, y] of [
    ['touchStart', 400],
    ['touchMove', 350],
    ['touchMove', 250],
  ])
    await session.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: 200, y }] });
  await page.evaluate('new Promise(requestAnimationFrame)');
  await step();
  expect(await page.evaluate('[stick.value.y, scrollY]')).toEqual([1, 0]);
});

test('a field that is being edited keeps its caret, fades with its group and passes the wheel on', async () => {
  const { page, step, press, middleOf } = await open(
    `window.field = new z.TextField({ accessibleName: 'Name', text: 'AZ', onChange: (text) => (field.text = text.toUpperCase()) });
     window.list = add(new z.ScrollView({ content: new z.Layout({ children: [field, new z.Node().attr({ height: 900 })] }) }))`,
  );
  await step();
  await page.mouse.click(...(await middleOf('textbox', 'Name')));
  await press('End', 'ArrowLeft', 'b', 'c');
  expect(await page.evaluate('field.text')).toBe('ABCZ');
  await page.evaluate('void list.attr({ isolated: true, opacity: 51 })');
  await step();
  expect(await page.evaluate('document.activeElement.style.opacity')).toBe('0.2');
  const before = await page.evaluate('list.content.y');
  await page.evaluate('addEventListener("wheel", (event) => event.isTrusted && (window.turn = event))');
  await page.mouse.wheel(0, 40);
  await page.waitForFunction('window.turn');
  await step();
  expect(await page.evaluate('[list.content.y - turn.deltaY, turn.defaultPrevented]')).toEqual([
    before,
    true,
  ]);
});

test('a game that listens for Enter and Space gets one thing for each press', async () => {
  const { page, press, heard, middleOf } = await open(
    `stage.root.on('keydown', ({ code }) => log.push(code));
     add(new z.Button({ text: 'Play', onClick: () => log.push('click') }))`,
  );
  await page.mouse.click(...(await middleOf('button', 'Play')));
  await press('Enter', 'ArrowDown', 'Space');
  expect(await heard()).toBe('click Enter ArrowDown Space');
  await press('Tab', 'Enter', 'Space', 'w', 'Enter');
  expect(await heard()).toBe('Tab click click KeyW Enter');
});

test("a screen reader's own clicks and changes work, and any node can be named", async () => {
  const { page, step, heard } = await open();
  await page.getByRole('switch').dispatchEvent('click');
  await page.getByRole('slider').fill('7');
  expect(await heard()).toBe('music:true volume:7');
  await page.evaluate(`widgets.dialog.visible = false;
    window.map = add(new z.LayerColor('red', 50, 50));
    z.setAccessible(map, { name: 'Map' })`);
  await step();
  expect(await page.locator('#wrapper').ariaSnapshot()).toBe('- img "Map"');
  const { x, y } = await page.getByRole('img').boundingBox();
  await page.evaluate('map.hitArea = { x: -10, y: -20, width: 70, height: 100 }');
  await step();
  expect(await page.getByRole('img').boundingBox()).toEqual({ x: x - 10, y: y - 30, width: 70, height: 100 });
  await page.evaluate(`z.setAccessible(map, { role: 'status', name: '3 lives' })`);
  await step();
  expect(await page.locator('#wrapper').ariaSnapshot()).toBe('- status: 3 lives');
});

test('scrolling 10,000 rows costs at most twice what 100 do, and 200 idle widgets cost nothing', async () => {
  const { page } = await open('');
  const [short, long] = await page.evaluate(`[100, 10000].map((count) => {
    const list = add(new z.ScrollView({ height: 400, content: rows(count) }));
    list.scrollY = list.maxScrollY / 2 - 500;
    // A long list is indexed over its first frames.
    costOf(20);
    const cost = costOf(40, () => (list.scrollY += 13));
    list.destroy();
    return cost;
  })`);
  for (const key in short) {
    expect(short[key], key).toBeGreaterThan(10);
    expect(long[key], key).toBeLessThanOrEqual(short[key] * 2);
  }
  expect(long.elements).toBeLessThan(30);

  const idle = await page.evaluate(`
    const kinds = [z.Button, z.Toggle, z.Slider, z.TextField, z.ProgressBar, z.ProgressDial, z.ScrollView, z.Button];
    const children = Array.from({ length: 200 }, (_, i) => new kinds[i % 8]({ accessibleName: 'W' + i, width: 40, height: 20 }));
    add(new z.Layout({ columns: 10, children }));
    z.setFocus(stage, children[3]);
    costOf(2);
    const spinner = add(new z.LayerColor('red', 5, 5));
    [costOf(10), costOf(10, () => spinner.x++).changes]`);
  expect(idle).toEqual([{ visited: 0, painted: 0, changes: 0, elements: 50 }, 0]);
});

test('50 rounds of opening and closing, and then dispose, leave no element or listener', async () => {
  const { page, press } = await open('');
  const session = await page.context().newCDPSession(page);
  const leftOver = async () => {
    const counts = [await page.evaluate('document.querySelectorAll("*").length')];
    for (const expression of ['window', 'document', 'stage.canvas']) {
      const { result } = await session.send('Runtime.evaluate', { expression });
      const { listeners } = await session.send('DOMDebugger.getEventListeners', {
        objectId: result.objectId,
      });
      counts.push(listeners.length);
    }
    return counts;
  };
  const before = [await leftOver(), await page.evaluate('stage.counts')];
  await page.evaluate('openGallery()');
  expect(await leftOver()).not.toEqual(before[0]);
  await press('Escape');
  await page.evaluate(
    'for (let i = 0; i < 50; i++) { openGallery(); widgets.dialog.removeFromParent(); stage.step(0); }',
  );
  expect([await leftOver(), await page.evaluate('stage.counts')]).toEqual(before);
  await page.evaluate('openGallery(); stage.dispose()');
  const [elements, , onDocument, onCanvas] = await leftOver();
  expect([elements, onDocument, onCanvas]).toEqual([before[0][0], 0, 0]);
});
