import { createCanvas } from '@napi-rs/canvas';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Label } from 'zelkova2d';
import { easelOn } from './easel';

test('adding to a long label measures only its end, and draws only the lines in view', () => {
  const { add, canvas, stage } = easelOn(createCanvas);
  const label = add(new Label('some more words '.repeat(1250), { fontSize: 16, maxWidth: 100 }), 50, 50);
  const context = Object.getPrototypeOf(canvas.getContext('2d'));
  const [measured, drawn] = [vi.spyOn(context, 'measureText'), vi.spyOn(context, 'fillText')];
  onTestFinished(() => {
    vi.restoreAllMocks();
    stage.dispose();
  });
  label.text += 'again';
  stage.render();
  for (const { mock } of [measured, drawn]) {
    expect(mock.calls.length).toBeGreaterThan(0);
    expect(mock.calls.length).toBeLessThan(20);
  }
});
