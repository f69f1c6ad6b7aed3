// The public names of tile maps and the camera.
export { loadTileMap, type TileMapLoadOptions } from '../assets/maps/load-tile-map.js';
export type {
  MapOrientation,
  MapProperties,
  MapProperty,
  MapShapeKind,
  TileMapData,
} from '../assets/maps/map-data.js';
export type { Tile } from '../assets/maps/tile-table.js';
