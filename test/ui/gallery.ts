// One of every widget, with no art, in a dialog that is 440 by 460.
import {
  Button,
  Dialog,
  Label,
  Layout,
  ProgressBar,
  ProgressDial,
  ScrollView,
  Slider,
  TextField,
  Toggle,
} from 'zelkova2d';

export function rows(count, onClick?: (row: number) => void) {
  const row = (_, i) => new Button({ text: `Row ${i}`, width: 180, height: 36, onClick: () => onClick?.(i) });
  return new Layout({ gap: 4, children: Array.from({ length: count }, row) });
}

export function gallery(log: string[] = []) {
  const note = (name) => (value) => log.push(`${name}:${value}`);
  const widgets = {
    field: new TextField({ placeholder: 'Name', onChange: note('text'), onSubmit: note('submit') }),
    toggle: new Toggle({ text: 'Music', onChange: note('music') }),
    slider: new Slider({ accessibleName: 'Volume', max: 10, step: 1, value: 4, onChange: note('volume') }),
    bar: new ProgressBar({ accessibleName: 'Health', value: 0.7 }),
    dial: new ProgressDial({ accessibleName: 'Reload', value: 0.3, width: 48 }),
    list: new ScrollView({
      accessibleName: 'Items',
      width: 200,
      height: 100,
      content: rows(30, note('row')),
    }),
    close: new Button({ text: '<b>Go</b>', onClick: () => dialog.removeFromParent() }),
  };
  const { field, toggle, slider, bar, dial, list, close } = widgets;
  const gauges = new Layout({ direction: 'row', gap: 16, children: [bar, dial] });
  const column = new Layout({
    gap: 12,
    children: [new Label('Settings'), field, toggle, slider, gauges, list, close],
  });
  const dialog = new Dialog({
    accessibleName: 'Settings',
    width: 440,
    height: 460,
    onCancel: () => dialog.removeFromParent(),
  });
  dialog.addChild(column).setPosition(220, 230);
  dialog.setPosition(240, 240);
  return { dialog, ...widgets };
}
