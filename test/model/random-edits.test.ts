import fc from 'fast-check';
import { test, vi } from 'vitest';
import { conditions, runOptions, under } from './conditions';
import { anyEdit, applyEdit } from './edits';
import { TwinWorld } from './twin-world';

// The model knows a sprite by its source, which a tinted copy would hide. Tinting has pixel tests of its own.
vi.mock('../../src/paint/copies.js', async (original) => ({
  ...(await original()),
  copyOf: (picture) => picture.texture.source,
}));

function play(edits, afterEdit) {
  const world = new TwinWorld();
  try {
    for (const edit of edits) {
      applyEdit(world, edit);
      afterEdit();
    }
    for (const model of world.models) world.compareNode(model);
    world.compareFrame();
    world.compareDrawOrder();
  } finally {
    world.dispose();
  }
}

test.each(conditions)('random edits agree with the model, $title', (condition) => {
  const scripts = fc.array(anyEdit, { maxLength: 200, size: 'max' });
  under(condition, (afterEdit) => {
    fc.assert(
      fc.property(scripts, (edits) => play(edits, afterEdit)),
      runOptions,
    );
  });
});
