import { describe, expect, test } from 'vitest';
import { Label } from 'zelkova2d';
import { expectCode } from '../support/errors';

const widthOf = (label) => label.getContentSize().width;

export function defineLabelTests(setUp) {
  describe('Label', () => {
    test('has its size at once, and after each change', () => {
      const label = new Label('H', { fontSize: 20 });
      const one = widthOf(label);
      expect(one).toBeGreaterThan(8);
      label.setString('HHH\nH');
      expect(widthOf(label)).toBeCloseTo(one * 3, 0);
      expect(label.getContentSize().height).toBe(50);
      label.setStyle({ lineHeight: 30, maxWidth: one * 2.5 });
      expect([label.getLines(), label.getContentSize().height]).toEqual([['HH', 'H', 'H'], 90]);
      label.setStyle({ maxWidth: undefined });
      expect(label.getLines()).toEqual(['HHH', 'H']);
      label.text = '';
      expect(label.getContentSize()).toEqual({ width: 0, height: 0 });
    });

    test('is upright, centred on its position, and redrawn when its text changes', () => {
      const { add, painted, count } = setUp();
      const label = add(new Label('T', { fontSize: 60 }), 50, 50);
      const { left, right, bottom, top } = painted();
      expect(Math.abs((left + right) / 2 - 50)).toBeLessThan(3);
      expect(Math.abs((bottom + top) / 2 - 50)).toBeLessThan(6);
      expect(painted(top - 3, top).left).toBeLessThan(painted(bottom, bottom + 3).left - 5);
      label.text = '';
      expect(count((r, g, b, alpha) => alpha)).toBe(0);
    });

    test.each([
      ['left', 0],
      ['center', 0.5],
      ['right', 1],
    ])('aligns lines %s', (align, share) => {
      const { add, painted } = setUp();
      add(new Label('HHHH\nH', { fontSize: 20, align }), 50, 50);
      const [long, short] = [painted(50, 100), painted(0, 50)];
      const spare = long.right - long.left - (short.right - short.left);
      expect(spare).toBeGreaterThan(25);
      expect(Math.abs(short.left - long.left - spare * share)).toBeLessThanOrEqual(2);
    });

    test('an outline reaches its width outside the letters, and colour and opacity apply to both', () => {
      const { add, painted, count } = setUp();
      const label = add(new Label('H', { fontSize: 60, color: 'yellow' }), 50, 50);
      const plain = painted();
      label.setStyle({ outline: { color: 'cyan', width: 5 } });
      expect(Math.abs(plain.left - 5 - painted().left)).toBeLessThanOrEqual(1);
      label.setColor(255, 0, 255);
      expect(count((...pixel) => pixel.join() === '255,0,0,255')).toBeGreaterThan(200);
      expect(count((...pixel) => pixel.join() === '0,0,255,255')).toBeGreaterThan(200);
      label.setStyle({ outline: null });
      label.opacity = 51;
      expect(count((r, g, b, alpha) => alpha > 52)).toBe(0);
      expect(count((r, g, b, alpha) => alpha > 49)).toBeGreaterThan(200);
    });

    test('stays sharp at ten times its size', () => {
      const { add, count } = setUp();
      add(new Label('H', { fontSize: 10 }), 50, 50).setScale(10);
      const solid = count((r, g, b, alpha) => alpha === 255);
      expect(solid).toBeGreaterThan(800);
      expect(count((r, g, b, alpha) => alpha % 255)).toBeLessThan(solid / 2);
    });

    test.each(['fjÅ', 'Ẫ̈g̨', '欅の', '👩‍👩‍👧', 'j\nf'])(
      'paints %j inside the box that it is culled by',
      (text) => {
        const { add, painted } = setUp();
        const style = { fontSize: 30, fontStyle: 'italic', fontFamily: 'serif', lineHeight: 8 };
        const label = add(new Label(text, { ...style, outline: { color: 'red', width: 4 } }), 20, 40);
        label.setAnchorPoint(0, 0);
        const { x, y, width, height } = label.$block.ink;
        const { left, right, bottom, top } = painted();
        expect(right - left).toBeGreaterThan(10);
        const slack = [left - 20 - x, bottom - 40 - y, 20 + x + width - right, 40 + y + height - top];
        expect(Math.min(...slack)).toBeGreaterThanOrEqual(0);
      },
    );

    test('is drawn while only its outline is in view', () => {
      const { add, at } = setUp();
      const label = add(new Label('H', { outline: { color: 'red', width: 20 } }), 105, 50);
      label.setAnchorPoint(0, 0.5);
      expect(at(97, 50)).toBe('red');
    });

    test('a family name that CSS needs quoted does not lose the size', () => {
      const sized = (fontSize) => widthOf(new Label('HH', { fontSize, fontFamily: 'Press Start 2P, serif' }));
      expect(sized(80) / sized(40)).toBeCloseTo(2, 1);
    });

    test('refuses bad text and styles, and changes nothing', () => {
      const label = new Label('a', { fontSize: 10 });
      expectCode('INVALID_ARGUMENT', () => (label.text = 3));
      for (const style of [
        { fontSize: 0 },
        { maxWidth: NaN },
        { lineHeight: -1 },
        { outline: { color: 'red' } },
      ]) {
        expectCode('INVALID_NUMBER', () => label.setStyle(style));
      }
      for (const style of [
        { align: 'centre' },
        { color: 'rde' },
        { fontWeight: 'fat' },
        { fontFamily: '' },
        null,
      ]) {
        expectCode('INVALID_ARGUMENT', () => label.setStyle(style));
      }
      expect([label.getString(), label.getStyle()]).toEqual(['a', { fontSize: 10 }]);
    });
  });
}
