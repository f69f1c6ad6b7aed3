// Which engine is measured against which. An engine not named here is a yardstick with no scene graph.

export const SUBJECT = 'zelkova2d';
/** zelkova2d with a SpriteBatchNode as the sprites' parent. */
export const BATCHED = 'zelkova2d-batch';
/** The peer for scenes in which little changes. */
export const PARTIAL_PEER = 'leafer';

/** The scene graphs that the other targets compare against, each with its package. */
export const PEERS = { phaser: 'phaser', pixi: 'pixi.js', konva: 'konva' };

export const isOurs = (engine) => engine === SUBJECT || engine === BATCHED;
export const labelOf = (engine) => (engine === BATCHED ? `${SUBJECT} with a SpriteBatchNode` : engine);

export function findRow(rows, engine, mode) {
  return rows.find((row) => row.engine === engine && row.mode === mode && !row.skipped);
}

/** The peer's row with the lowest median, or undefined if no peer finished. */
export function fastestPeer(rows, mode) {
  const finished = Object.keys(PEERS).flatMap((peer) => findRow(rows, peer, mode) ?? []);
  return finished.toSorted((a, b) => a.median - b.median)[0];
}
