// Which engine is measured against which. An engine named in neither place is a yardstick with no scene graph.

export const SUBJECT = 'zelkova2d';

/** The scene graphs that the targets compare against, each with its package. */
export const PEERS = { phaser: 'phaser', pixi: 'pixi.js', konva: 'konva' };

export function findRow(rows, engine, mode) {
  return rows.find((row) => row.engine === engine && row.mode === mode && !row.skipped);
}

/** The peer's row with the lowest median, or undefined if no peer finished. */
export function fastestPeer(rows, mode) {
  const finished = Object.keys(PEERS).flatMap((peer) => findRow(rows, peer, mode) ?? []);
  return finished.toSorted((a, b) => a.median - b.median)[0];
}
