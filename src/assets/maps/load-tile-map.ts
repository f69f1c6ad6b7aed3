// The way in to the map readers, which are downloaded on first use.
import { object } from '../../checks.js';
import { naming } from '../load-errors.js';
import { loadDirectly, type SheetOptions, type Source } from '../read.js';
import type { TileMapData } from './map-data.js';

/** For {@link loadTileMap} and {@link Loader.tileMap}. */
export interface TileMapLoadOptions extends SheetOptions {
  /** Where its tilesets and templates are, by the names that the map gives them, if a bundler has moved them. */
  files?: Record<string, string | URL>;
}

/**
 * Loads a Tiled map, as TMX or JSON, with its tilesets, templates and images. Pass the result to `new TileMap`.
 * Rejects with LOAD_FAILED, INVALID_FILE or ABORTED, naming the file and the cause.
 */
export function loadTileMap(url: string | URL, options: TileMapLoadOptions = {}): Promise<TileMapData> {
  return loadDirectly('loadTileMap', url, options, readTileMap, ['files']);
}

export async function readTileMap(
  source: Source,
  url: string,
  options: TileMapLoadOptions,
): Promise<TileMapData> {
  object('loadTileMap', 'files', options.files ?? {});
  const { readMap } = await naming(url, () => import('./read-map.js'));
  return readMap(source, url, options);
}
