// Cascaded colour and opacity. Displayed values are never stored, so fading a layer costs one write.
import { CASCADE_PENDING, CASCADES_COLOR, CASCADES_OPACITY, ONE_PICTURE } from '../layout';
import { Buffer, BUFFER_SIZE } from '../memory/buffer';
import { Node, nodeAt } from '../memory/node';

export const WHITE: u32 = 0xffffffff;

const ancestry = changetype<Buffer>(memory.data(BUFFER_SIZE, 4));

/** What a node's children multiply their colour by, given its own displayed colour. */
export function passedDown(node: Node, displayed: u32): u32 {
  if (!node.has(CASCADES_COLOR)) displayed |= 0x00ffffff;
  // An isolated node's opacity applies to its finished picture instead.
  const fades = (node.flags & (CASCADES_OPACITY | ONE_PICTURE)) == CASCADES_OPACITY;
  return fades ? displayed : displayed | 0xff000000;
}

export function inherit(node: Node, inherited: u32): u32 {
  return inherited == WHITE || node.has(CASCADE_PENDING) ? node.color : multiply(node.color, inherited);
}

export function displayedColor(node: Node): u32 {
  // Each level truncates, so the product has to be taken from the top down.
  ancestry.size = 0;
  do {
    store<usize>(ancestry.push(4), node.address);
    node = node.parent;
  } while (node.exists && node.has(CASCADES_COLOR | CASCADES_OPACITY));

  let inherited = WHITE;
  for (let at = ancestry.end - 4; at > ancestry.data; at -= 4) {
    inherited = passedDown(nodeAt(at), inherit(nodeAt(at), inherited));
  }
  return inherit(nodeAt(ancestry.data), inherited);
}

/** floor(a * b / 255) for each byte. */
function multiply(a: u32, b: u32): u32 {
  const product = i16x8.extmul_low_i8x16_u(i32x4.splat(a), i32x4.splat(b));
  const quotient = i16x8.shr_u(i16x8.add(i16x8.add(product, i16x8.splat(1)), i16x8.shr_u(product, 8)), 8);
  return i32x4.extract_lane(i8x16.narrow_i16x8_u(quotient, quotient), 0);
}
