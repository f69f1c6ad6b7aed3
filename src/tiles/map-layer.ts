import type { LayerLook, MapProperties } from '../assets/maps/map-data.js';
import { NO_PROPERTIES } from '../assets/maps/tile-table.js';
import { fail } from '../checks.js';
import { Node } from '../scene/node.js';

/**
 * A layer of a {@link TileMap}: of tiles, of objects, an image, or a group of layers. Its position is its offset in
 * Tiled, and its colour is its tint. Its colour and opacity reach its children.
 */
export class MapLayer extends Node {
  /** @internal */
  $look: LayerLook | null = null;

  constructor() {
    super();
    this.setCascadeColorEnabled(true);
    this.setCascadeOpacityEnabled(true);
  }

  /** Its class in Tiled, or empty. */
  get className(): string {
    return this.$look?.className ?? '';
  }

  /** Its custom properties. */
  get properties(): MapProperties {
    return this.$look?.properties ?? NO_PROPERTIES;
  }
}

export function applyLook(layer: MapLayer, look: LayerLook): void {
  const { tint, offset } = look;
  layer.$look = look;
  layer.name = look.name;
  layer.visible = look.visible;
  layer.opacity = Math.round(look.opacity * 255);
  layer.blendMode = look.blendMode;
  layer.setColor(tint >> 16, (tint >> 8) & 255, tint & 255);
  layer.setPosition(offset.x, 0 - offset.y);
}

/** `getLayer` cannot tell the compiler which kind it returns, so asking this one for tiles says what is wrong. */
export class TilelessLayer extends MapLayer {
  getTileAt = refuse;
  getGidAt = refuse;
  setTileAt = refuse;
  cellToPoint = refuse;
  pointToCell = refuse;
  getCollisionShapes = refuse;
  setSolid = refuse;
  setFlat = refuse;
}

function refuse(this: MapLayer): never {
  fail(
    'INVALID_ARGUMENT',
    this,
    'it is an object, image or group layer, so it has no cells. Ask a tile layer, or the map.',
  );
}
