// Pixel tests of widgets, for every back end.
import { describe, expect, test } from 'vitest';
import {
  Button,
  Dialog,
  Layout,
  ProgressBar,
  ProgressDial,
  ScrollView,
  setFocus,
  setFocusRing,
  Slider,
  TextField,
  Toggle,
} from 'zelkova2d';

const WHITE = '255,255,255,255';

export function defineWidgetTests(setUp) {
  describe.each(['never', 'always'])("widgets, with compositor '%s'", (compositor) => {
    test('skins show by value and state', () => {
      const { add, at, stripes } = setUp({ compositor });
      const [red, lime, blue] = ['red', 'lime', 'blue'].map((color) => stripes([color], 10));
      const skin = { track: red, fill: lime };
      const toggle = add(new Toggle({ off: red, on: lime }), 10, 90);
      const bar = add(new ProgressBar({ ...skin, width: 100, value: 0.3 }), 50, 75);
      const dial = add(new ProgressDial({ ...skin, width: 40, height: 40, value: 0.25 }), 50, 45);
      const slider = add(new Slider({ ...skin, thumb: blue, width: 100, value: 0.5 }), 50, 10);
      const colors = () =>
        [
          at(10, 90),
          at(25, 75),
          at(35, 75),
          at(60, 55),
          at(60, 35),
          at(40, 55),
          at(20, 10),
          at(50, 10),
          at(95, 10),
        ].join(' ');
      expect(colors()).toBe('red lime red lime red red lime blue red');
      toggle.checked = true;
      bar.value = 0;
      dial.value = slider.value = 1;
      expect(colors()).toBe('lime red red lime lime lime lime lime blue');
    });

    test('a picture is uncovered to the pixel, and a resized widget takes its faces along', () => {
      const { add, at, painted, stripes } = setUp({ compositor });
      const fill = stripes(['red', 'lime', 'blue', 'red'], 20);
      const bar = add(new ProgressBar({ track: stripes(['blue']), fill, width: 80, value: 0.49 }), 50, 50);
      expect([at(20, 50), at(35, 50), at(48, 50), at(50, 50), at(80, 50)].join(' ')).toBe(
        'red lime lime blue blue',
      );
      bar.removeFromParent();
      for (const Kind of [Button, Toggle, ProgressBar, TextField, Dialog]) {
        const widget = add(new Kind(), 50, 50).attr({ width: 80, height: 40 });
        expect(painted(), Kind.name).toEqual({ left: 10, right: 90, bottom: 30, top: 70 });
        widget.removeFromParent();
      }
    });

    test('a bar that has settled looks as it did at first', () => {
      const { add, at, stage } = setUp({ compositor });
      const bar = add(new ProgressBar({ color: 'red', width: 40, height: 8, value: 0.4 }), 50.3, 50);
      const look = () => Array.from({ length: 44 }, (_, x) => `${at(28 + x, 50)}`).slice(3, -3);
      const first = look();
      for (let frame = 0; frame <= 10; frame++) {
        bar.value = 0.9 - frame / 20;
        stage.step(0);
      }
      expect(look().filter((color) => color === 'red').length).toBeGreaterThan(12);
      expect(look().filter((color, x) => color !== first[x]).length).toBeLessThan(3);
    });

    test('a turned bar shows no seam', () => {
      const { add, at } = setUp({ compositor });
      add(new ProgressBar({ color: 'red', width: 80, height: 30, value: 1 }), 50.3, 50).rotation = 3;
      expect(new Set(Array.from({ length: 70 }, (_, x) => at(15 + x, 50)))).toEqual(new Set(['red']));
    });

    test('plain faces take their colour', () => {
      const { add, at } = setUp({ compositor });
      add(new Dialog({ width: 100, height: 100, color: 'blue' }), 50, 50);
      add(new Toggle({ color: 'lime', checked: true }), 30, 80);
      add(new ProgressBar({ color: 'red', width: 100, value: 0.5 }), 50, 50);
      add(new ProgressDial({ color: 'lime', width: 36, value: 0.5 }), 80, 80);
      add(new Slider({ color: 'red', width: 100, value: 1 }), 50, 20);
      expect(
        [at(50, 36), at(12, 80), at(42, 80), at(20, 50), at(95, 80), at(20, 20), at(87, 20)].join(' '),
      ).toBe(`blue lime ${WHITE} red lime red ${WHITE}`);
    });

    test('a scroll view clips its rows, and the ring goes round the focused one', () => {
      const { add, at, stage, stripes } = setUp({ compositor });
      const children = ['red', 'lime', 'blue'].map((color) => new Button({ normal: stripes([color], 40) }));
      add(new ScrollView({ width: 80, height: 60, content: new Layout({ padding: 10, children }) }), 50, 50);
      expect([at(40, 85), at(40, 50), at(40, 25), at(40, 15), at(17, 50)].join(' ')).toBe(
        'clear red lime clear clear',
      );
      setFocusRing(stage, 'red');
      setFocus(stage, children[2]);
      expect([at(40, 85), at(40, 75), at(40, 45), at(17, 45)].join(' ')).toBe('clear lime blue red');
    });

    test("a field's text stays inside it", () => {
      const { add, count, painted, stripes } = setUp({ compositor });
      add(new TextField({ normal: stripes(['blue']), width: 60, height: 40, text: 'MMMMMMMMMM' }), 50, 50);
      expect(painted()).toEqual({ left: 20, right: 80, bottom: 30, top: 70 });
      expect(count((red) => red > 200)).toBeGreaterThan(30);
    });
  });
}
