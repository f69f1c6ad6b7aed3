// Changes that the core cannot see: the pixels of a texture, and what a live vector paints.
import type { Content } from '../draw/content.js';
import type { PixelSource } from '../draw/picture.js';
import { currentStamp } from '../draw/stamp.js';

/** Whether it may show something else in every frame. */
export function isLive(content: Content): boolean {
  return hasChanged(content, currentStamp());
}

/** Whether it is live, or has a texture whose pixels have changed since a stamp was current. */
export function hasChanged(content: Content, since: number): boolean {
  if (content.kind === 'picture') return textureChanged(content.texture, since);
  if (content.kind === 'vector') return content.live;
  if (content.kind === 'solid') return false;
  for (const texture of content.textures) if (textureChanged(texture, since)) return true;
  return false;
}

function textureChanged({ live, $revision }: PixelSource, since: number): boolean {
  // Stamps wrap around.
  return live || (($revision - since) | 0) > 0;
}
