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
export type { TileLayerOptions } from './array-layer.js';
export { Camera, type CameraFollowOptions, type CameraOptions } from './camera.js';
export type { Cell } from './grid.js';
export { MapLayer } from './map-layer.js';
export type { MapObject } from './map-objects.js';
export type { ShakeOptions } from './shake.js';
export type { MapShape } from './shapes.js';
export { TileLayer, type TileFlips } from './tile-layer.js';
export { TileMap, type MapObjectFilter, type TileMapOptions } from './tile-map.js';
