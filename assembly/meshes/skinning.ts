// Places vertices by the bones that pull them. It is a module of its own, so that WebGL needs no compositor for it.
import { BONE_SIZE, PULL_BONE, PULL_SIZE, PULL_WEIGHT, PULL_X } from './layout';

/** Writes two f32s for each vertex. There is at least one pull, and bones count from the one at `firstBone`. */
export function skin(pull: usize, end: usize, firstBone: usize, out: usize): void {
  let sum = f32x4.splat(0);
  do {
    const word = load<i32>(pull, PULL_BONE);
    const bone = firstBone + (word >>> 1) * BONE_SIZE;
    const x = f32x4.mul(v128.load32_splat(pull, PULL_X), v128.load64_zero(bone));
    const y = f32x4.mul(v128.load32_splat(pull, PULL_X + 4), v128.load64_zero(bone, 8));
    const placed = f32x4.add(f32x4.add(x, y), v128.load64_zero(bone, 16));
    sum = f32x4.add(sum, f32x4.mul(placed, v128.load32_splat(pull, PULL_WEIGHT)));
    // After a vertex's last pull it moves on and starts afresh, without a branch.
    v128.store64_lane(out, sum, 0);
    out += (word & 1) << 3;
    sum = v128.and(sum, i32x4.splat((word & 1) - 1));
  } while ((pull += PULL_SIZE) < end);
}
