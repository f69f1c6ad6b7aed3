// Once a look has had a few numbers, more are put together from its digits. They must look and measure as painted ones do.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Label } from 'zelkova2d';
import { forgetPixels } from '../../src/paint/pixel-cache';
import { expectAlike } from '../support/likeness';

const STYLES = {
  plain: { fontSize: 15 },
  outlined: { fontSize: 16, fontWeight: 'bold', color: '#fe6', outline: { color: '#000', width: 2 } },
  'leaning and faint': { fontSize: 17, fontFamily: 'serif', fontStyle: 'italic', color: '#4cf9' },
};
const NUMBERS = ['7', '11', '4190', '862', '35'];

export function defineNumberTests(setUp, createCanvas) {
  /** Shows so many different numbers, one after another. */
  function count(easel, style, scale, from, to) {
    for (let number = from; number < to; number++) {
      const label = easel.add(new Label(number, style).attr({ scale }), 50, 50);
      easel.stage.render();
      label.removeFromParent();
    }
  }

  describe.each(Object.keys(STYLES))('numbers that are %s', (name) => {
    const style = STYLES[name];

    test.each([1, 1.37])('look the same however many came before, at scale %f', (scale) => {
      const [painted, composed] = [0, 12].map((before) => {
        forgetPixels();
        const easel = setUp({ background: '#468' });
        count(easel, style, scale, 1000, 1000 + before);
        NUMBERS.forEach((text, i) =>
          easel.add(new Label(text, style).attr({ scale }), 40 + i * 5, 12 + i * 19),
        );
        return easel.pixels();
      });
      expectAlike(painted, composed, 100, { mean: 0.2, paintedMean: Infinity, tolerance: 24, outliers: 0 });
    });

    test('are as wide as the canvas measures them', () => {
      const { fontStyle = '', fontWeight = '', fontSize, fontFamily = 'sans-serif' } = style;
      const context = createCanvas(1, 1).getContext('2d');
      context.font = `${fontStyle} ${fontWeight} ${fontSize}px ${fontFamily}`.trim();
      for (const text of [...NUMBERS, '1117470'])
        expect(new Label(text, style).width).toBeCloseTo(context.measureText(text).width, 1);
    });
  });

  test('a stream of new numbers soon asks nothing of a canvas', () => {
    const easel = setUp();
    count(easel, STYLES.outlined, 1, 2000, 2100);
    const pen = Object.getPrototypeOf(createCanvas(1, 1).getContext('2d'));
    const calls = ['measureText', 'fillText', 'strokeText'].map((method) => vi.spyOn(pen, method));
    onTestFinished(() => void vi.restoreAllMocks());
    count(easel, STYLES.outlined, 1, 2140, 2150);
    expect(calls.map(({ mock }) => mock.calls.length)).toEqual([0, 0, 0]);
    easel.add(new Label('miss', STYLES.outlined), 50, 50);
    easel.stage.render();
    expect(calls.map(({ mock }) => mock.calls.length > 0)).toEqual([true, true, true]);
  });
}
