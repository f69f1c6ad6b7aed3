// Every kind of node, under every property, inside every kind of group, against a plain reference.
// kinds.ts and rows.ts are the tables.
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { unlikenesses } from '../support/likeness';
import { isTinted, loadArt, needsCascade } from './kinds';
import { referenceOn } from './reference';
import { GROUPS } from './rows';
import { plainPictures, sheetOf } from './sheet';

const EXACT = { mean: 0.6, paintedMean: Infinity, tolerance: 16, outliers: 0 };
/** The reference resamples a picture, where the library paints text afresh and snaps edges to pixels. */
const RESAMPLED = { mean: 2.5, paintedMean: Infinity, tolerance: 48, outliers: 40 };

/** Cells that are known to differ. They must go on doing so, or be taken off this list. */
const isExcused = ({ kind, property }) => property === 'no cascades' && needsCascade(kind);

/** White stays white when it lightens, and a CanvasNode is not tinted. */
const changesNothing = ({ kind, property }) =>
  property === 'nothing' ||
  (property === 'tint' && !isTinted(kind)) ||
  (kind === 'LayerColor' && /^(add|screen)$/.test(property));

const nameOf = ({ kind, property }) => `${kind} with ${property}`;

export function defineCombinationTests(createCanvas, backEnd) {
  let art;
  const byRatio = [];
  beforeAll(async () => void (art = await loadArt(createCanvas)));

  function open(group) {
    const options = backEnd();
    const sheet = sheetOf(group, art, { canvas: options.canvas ?? createCanvas(1, 1), ...options });
    onTestFinished(() => sheet.stage.dispose());
    const ratio = sheet.stage.pixelRatio;
    const [pictures, reference] = (byRatio[ratio] ??= [
      plainPictures(createCanvas, art, ratio),
      referenceOn(createCanvas, ratio),
    ]);
    /** How the bytes of a cell differ from what it should show. */
    const faultsOf = (cell, bytes, groupLook = sheet.groupLook) => {
      const limits = cell.look.resamples || groupLook.resamples ? RESAMPLED : EXACT;
      const expected = reference(pictures[cell.kind], cell.look, groupLook);
      return unlikenesses(expected, bytes, sheet.side, { ...limits, outliers: limits.outliers * ratio ** 2 });
    };
    return { ...sheet, faultsOf };
  }

  describe('every kind of node, under every property', () => {
    test.each(Object.keys(GROUPS))('in %s', (group) => {
      const { stage, cells, draw, faultsOf } = open(group);
      // Whatever the first frame keeps must not outlast the change.
      stage.render();
      for (const cell of cells) cell.setProperty();
      const bytesOf = draw();
      const faults = cells
        .filter((cell) => !isExcused(cell))
        .flatMap((cell) => faultsOf(cell, bytesOf(cell)).map((fault) => `${nameOf(cell)}: ${fault}`));
      expect(faults).toEqual([]);
    });

    test('is found wrong if the property or the group is ignored', () => {
      const { cells, draw, faultsOf } = open('a plain parent');
      const unchanged = draw();
      const unnoticed = cells.filter((cell) => !faultsOf(cell, unchanged(cell)).length);
      expect(unnoticed.filter((cell) => !changesNothing(cell)).map(nameOf)).toEqual([]);

      for (const cell of cells) cell.setProperty();
      const bytesOf = draw();
      expect(cells.filter((cell) => isExcused(cell) && !faultsOf(cell, bytesOf(cell)).length)).toEqual([]);
      for (const [group, [, look]] of Object.entries(GROUPS)) {
        const isNoticed = cells.some(
          (cell) => !isExcused(cell) && faultsOf(cell, bytesOf(cell), look).length,
        );
        expect(isNoticed, group).toBe(!!(look.move || look.opacity || look.sorts));
      }
    });
  });
}
