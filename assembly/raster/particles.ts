// Works out particles, four at a time, from their numbers and ages. It keeps nothing between calls.
import * as command from './layout';
import * as block from './particle-layout';

// A particle's independent rolls of the dice.
const enum Roll {
  Lifetime,
  Speed,
  Angle,
  SpawnX,
  SpawnY,
  Rotation,
  Spin,
  Size,
  Color,
  Opacity,
  Radial,
  Tangential,
  OrbitRadius,
  OrbitSpeed,
}

/** Functions of four lanes. They are methods so that they can be inlined. */
class Lanes {
  /** It tests a temporary, because `any_true` overwrites its operand in Safari before 17.2 on ARM. */
  @inline
  static isAny(values: v128): bool {
    return v128.any_true(f32x4.ne(values, f32x4.splat(0)));
  }

  @inline
  static scramble(bits: v128): v128 {
    bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x85ebca6b));
    bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), i32x4.splat(0xc2b2ae35));
    return v128.xor(bits, i32x4.shr_u(bits, 16));
  }

  /** From 0 up to 1. */
  @inline
  static roll(dice: v128, which: Roll): v128 {
    const bits = Lanes.scramble(i32x4.add(dice, i32x4.splat(which * 0x3c6ef372)));
    return f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_u(bits, 8)), f32x4.splat(1.0 / 16777216));
  }

  @inline
  static mix(from: v128, to: v128, share: v128): v128 {
    return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), share));
  }

  @inline
  static inRange(range: usize, roll: v128): v128 {
    return Lanes.mix(v128.load32_splat(range), v128.load32_splat(range, 4), roll);
  }

  /** It rolls only if the range has any width. */
  @inline
  static draw(range: usize, dice: v128, which: Roll): v128 {
    if (load<f32>(range) == load<f32>(range, 4)) return v128.load32_splat(range);
    return Lanes.inRange(range, Lanes.roll(dice, which));
  }

  @inline
  static onCourse(course: usize, roll: v128, progress: v128): v128 {
    return Lanes.mix(Lanes.inRange(course, roll), Lanes.inRange(course + 8, roll), progress);
  }

  /** Good to a few parts in a million, and exact at right angles. */
  @inline
  static sine(turns: v128): v128 {
    const wrapped = f32x4.sub(turns, f32x4.nearest(turns));
    const size = f32x4.abs(wrapped);
    // The cosine of the way to the nearest peak: a Taylor series in turns, its last term bent to reach 0.
    const way = f32x4.sub(size, f32x4.splat(0.25));
    const square = f32x4.mul(way, way);
    let sum = f32x4.add(f32x4.splat(60.244641), f32x4.mul(square, f32x4.splat(-25.925904)));
    sum = f32x4.add(f32x4.splat(-85.456817), f32x4.mul(square, sum));
    sum = f32x4.add(f32x4.splat(64.939394), f32x4.mul(square, sum));
    sum = f32x4.add(f32x4.splat(-19.739209), f32x4.mul(square, sum));
    sum = f32x4.add(f32x4.splat(1), f32x4.mul(square, sum));
    return v128.and(v128.xor(sum, v128.xor(wrapped, size)), f32x4.lt(square, f32x4.splat(0.0625)));
  }

  @inline
  static cosine(turns: v128): v128 {
    return Lanes.sine(f32x4.add(turns, f32x4.splat(0.25)));
  }

  @inline
  static dot(a: v128, x: v128, b: v128, y: v128): v128 {
    return f32x4.add(f32x4.mul(a, x), f32x4.mul(b, y));
  }

  /** One byte of a colour, multiplied by the node's and put in its place. */
  @inline
  static channel(emitter: usize, byte: i32, roll: v128, progress: v128): v128 {
    const share = f32x4.splat(<f32>load<u8>(emitter + byte, block.NODE_COLOR) * <f32>(1.0 / 255));
    const value = f32x4.mul(Lanes.onCourse(emitter + block.CHANNELS + byte * 16, roll, progress), share);
    // Adding 2^23 rounds it into the low bits.
    return i32x4.shl(v128.and(f32x4.add(value, f32x4.splat(8388608)), i32x4.splat(255)), byte * 8);
  }

  @inline
  static least(values: v128): f32 {
    const halves = f32x4.min(values, v128.shuffle<f32>(values, values, 2, 3, 0, 1));
    return min(f32x4.extract_lane(halves, 0), f32x4.extract_lane(halves, 1));
  }
}

/** Four each of a command's a, b, c, d, tx, ty and colour, on their way to being written out by particle. */
const STAGING = memory.data(7 * 16, 16);

/** How many steps a whole life is followed in. */
const STEPS_IN_LIFE: f32 = 32;
/** Where `follow` answers: four xs, then four ys. */
const FOLLOWED = memory.data(2 * 16, 16);

/**
 * Radial and tangential forces depend on where a particle is, so no formula gives its place. This follows it from
 * its birth, in steps that do not depend on the frame rate. Places are measured from where it was emitted.
 */
function follow(emitter: usize, dice: v128, age: v128, lifetime: v128): void {
  const radial = Lanes.draw(emitter + block.RADIAL, dice, Roll.Radial);
  const tangential = Lanes.draw(emitter + block.TANGENTIAL, dice, Roll.Tangential);
  const angle = Lanes.draw(emitter + block.ANGLE, dice, Roll.Angle);
  const speed = Lanes.draw(emitter + block.SPEED, dice, Roll.Speed);
  let x = Lanes.draw(emitter + block.SPAWN_X, dice, Roll.SpawnX);
  let y = Lanes.draw(emitter + block.SPAWN_Y, dice, Roll.SpawnY);
  let speedX = f32x4.mul(Lanes.cosine(angle), speed);
  let speedY = f32x4.mul(Lanes.sine(angle), speed);
  const longest = f32x4.div(lifetime, f32x4.splat(STEPS_IN_LIFE));
  let left = age;
  for (let i: f32 = 0; i < STEPS_IN_LIFE && Lanes.isAny(left); i++) {
    const step = f32x4.pmin(left, longest);
    const half = f32x4.mul(step, f32x4.splat(0.5));
    left = f32x4.sub(left, step);
    // The forces are taken halfway through the step.
    x = f32x4.add(x, f32x4.mul(speedX, half));
    y = f32x4.add(y, f32x4.mul(speedY, half));
    const distance = f32x4.pmax(f32x4.sqrt(Lanes.dot(x, x, y, y)), f32x4.splat(1e-9));
    const outX = f32x4.div(x, distance);
    const outY = f32x4.div(y, distance);
    const forceX = Lanes.dot(outX, radial, f32x4.neg(outY), tangential);
    const forceY = Lanes.dot(outY, radial, outX, tangential);
    speedX = f32x4.add(speedX, Lanes.dot(forceX, step, v128.load32_splat(emitter, block.GRAVITY_X), step));
    speedY = f32x4.add(speedY, Lanes.dot(forceY, step, v128.load32_splat(emitter, block.GRAVITY_Y), step));
    x = f32x4.add(x, f32x4.mul(speedX, half));
    y = f32x4.add(y, f32x4.mul(speedY, half));
  }
  store<v128>(FOLLOWED, x);
  store<v128>(FOLLOWED, y, 16);
}

/** Finds the box around the living particles, forgets the oldest dead, and returns how many live. */
export function measureParticles(emitter: usize): i32 {
  return simulate(emitter, 0, 0);
}

/** Writes a command for each living particle, oldest first, and returns how many. */
export function writeParticles(emitter: usize, commands: usize, image: usize): i32 {
  return simulate(emitter, commands, image);
}

function simulate(emitter: usize, commands: usize, image: usize): i32 {
  const capacity = load<i32>(emitter, block.CAPACITY);
  const oldest = load<i32>(emitter, block.OLDEST);
  const span = load<i32>(emitter, block.SPAN);
  const now = v128.load64_splat(emitter, block.NOW);
  const seed = Lanes.scramble(v128.load32_splat(emitter, block.SEED));
  const swirls = (load<i64>(emitter, block.RADIAL) | load<i64>(emitter, block.TANGENTIAL)) != 0;
  const orbits = (load<i64>(emitter, block.ORBIT_RADIUS) | load<i64>(emitter + 8, block.ORBIT_RADIUS)) != 0;
  const zero = f32x4.splat(0);
  const infinity = f32x4.splat(Infinity);
  // The far sides are negated, so that all four are minimums.
  let left = infinity;
  let bottom = infinity;
  let right = infinity;
  let top = infinity;
  let firstAlive = span;
  let count = 0;

  for (let offset = -(oldest & 3); offset < span; offset += 4) {
    const offsets = i32x4.add(i32x4.splat(offset), i32x4(0, 1, 2, 3));
    const numbers = i32x4.add(offsets, i32x4.splat(oldest));
    const dice = Lanes.scramble(i32x4.add(i32x4.mul(numbers, i32x4.splat(0x9e3779b9)), seed));
    const place = (oldest + offset) & (capacity - 1);
    const times = emitter + block.RING + place * 8;
    const age = v128.shuffle<f32>(
      f32x4.demote_f64x2_zero(f64x2.sub(now, load<v128>(times))),
      f32x4.demote_f64x2_zero(f64x2.sub(now, load<v128>(times, 16))),
      0,
      1,
      4,
      5,
    );
    const lifetime = Lanes.draw(emitter + block.LIFETIME, dice, Roll.Lifetime);
    const alive = v128.and(f32x4.lt(age, lifetime), i32x4.lt_u(offsets, i32x4.splat(span)));
    let living = i32x4.bitmask(alive);
    if (!living) continue;
    if (!count) firstAlive = offset + ctz(living);

    const progress = f32x4.div(age, lifetime);
    const angle = Lanes.draw(emitter + block.ANGLE, dice, Roll.Angle);
    const points = emitter + block.RING + capacity * 8 + place * 4;
    let x = load<v128>(points);
    let y = load<v128>(points + capacity * 4);
    if (swirls) {
      follow(emitter, dice, v128.and(age, alive), lifetime);
      x = f32x4.add(x, load<v128>(FOLLOWED));
      y = f32x4.add(y, load<v128>(FOLLOWED, 16));
    } else {
      const travel = f32x4.mul(Lanes.draw(emitter + block.SPEED, dice, Roll.Speed), age);
      const fall = f32x4.mul(f32x4.mul(age, age), f32x4.splat(0.5));
      x = f32x4.add(
        f32x4.add(x, Lanes.draw(emitter + block.SPAWN_X, dice, Roll.SpawnX)),
        Lanes.dot(Lanes.cosine(angle), travel, v128.load32_splat(emitter, block.GRAVITY_X), fall),
      );
      y = f32x4.add(
        f32x4.add(y, Lanes.draw(emitter + block.SPAWN_Y, dice, Roll.SpawnY)),
        Lanes.dot(Lanes.sine(angle), travel, v128.load32_splat(emitter, block.GRAVITY_Y), fall),
      );
    }
    if (orbits) {
      const radius = Lanes.onCourse(
        emitter + block.ORBIT_RADIUS,
        Lanes.roll(dice, Roll.OrbitRadius),
        progress,
      );
      const bearing = f32x4.add(
        angle,
        f32x4.mul(Lanes.draw(emitter + block.ORBIT_SPEED, dice, Roll.OrbitSpeed), age),
      );
      x = f32x4.add(x, f32x4.mul(Lanes.cosine(bearing), radius));
      y = f32x4.add(y, f32x4.mul(Lanes.sine(bearing), radius));
    }

    const size = Lanes.onCourse(emitter + block.SIZE, Lanes.roll(dice, Roll.Size), progress);
    const facing = f32x4.mul(angle, v128.load32_splat(emitter, block.FACING));
    const turns = f32x4.add(
      f32x4.sub(Lanes.draw(emitter + block.ROTATION, dice, Roll.Rotation), facing),
      f32x4.mul(Lanes.draw(emitter + block.SPIN, dice, Roll.Spin), age),
    );
    const turned = Lanes.isAny(turns);
    const cos = turned ? f32x4.mul(Lanes.cosine(turns), size) : size;
    const sin = turned ? f32x4.mul(Lanes.sine(turns), size) : zero;

    // The picture's top left corner, and its edges across and down from there.
    const quadLeft = v128.load32_splat(emitter, block.QUAD_LEFT);
    const quadTop = v128.load32_splat(emitter, block.QUAD_TOP);
    const width = v128.load32_splat(emitter, block.QUAD_WIDTH);
    const drop = f32x4.neg(v128.load32_splat(emitter, block.QUAD_HEIGHT));
    const cornerX = f32x4.add(x, Lanes.dot(quadLeft, cos, quadTop, sin));
    const cornerY = f32x4.add(y, Lanes.dot(quadTop, cos, quadLeft, f32x4.neg(sin)));
    const acrossX = f32x4.mul(width, cos);
    const acrossY = f32x4.mul(width, f32x4.neg(sin));
    const downX = f32x4.mul(drop, sin);
    const downY = f32x4.mul(drop, cos);

    if (!commands) {
      const lowX = f32x4.add(cornerX, f32x4.add(f32x4.pmin(acrossX, zero), f32x4.pmin(downX, zero)));
      const lowY = f32x4.add(cornerY, f32x4.add(f32x4.pmin(acrossY, zero), f32x4.pmin(downY, zero)));
      const highX = f32x4.add(cornerX, f32x4.add(f32x4.pmax(acrossX, zero), f32x4.pmax(downX, zero)));
      const highY = f32x4.add(cornerY, f32x4.add(f32x4.pmax(acrossY, zero), f32x4.pmax(downY, zero)));
      left = f32x4.pmin(left, v128.bitselect(lowX, infinity, alive));
      bottom = f32x4.pmin(bottom, v128.bitselect(lowY, infinity, alive));
      right = f32x4.pmin(right, v128.bitselect(f32x4.neg(highX), infinity, alive));
      top = f32x4.pmin(top, v128.bitselect(f32x4.neg(highY), infinity, alive));
      count += popcnt(living);
      continue;
    }

    for (let axis = 0; axis < 2; axis++) {
      const row = emitter + block.TO_DEVICE + axis * 4;
      const byX = v128.load32_splat(row);
      const byY = v128.load32_splat(row, 8);
      const staged = STAGING + axis * 16;
      store<v128>(staged, Lanes.dot(byX, acrossX, byY, acrossY));
      store<v128>(staged, Lanes.dot(byX, downX, byY, downY), 32);
      store<v128>(staged, f32x4.add(Lanes.dot(byX, cornerX, byY, cornerY), v128.load32_splat(row, 16)), 64);
    }
    const hue = Lanes.roll(dice, Roll.Color);
    const opacity = Lanes.channel(emitter, 3, Lanes.roll(dice, Roll.Opacity), progress);
    const redGreen = v128.or(
      Lanes.channel(emitter, 0, hue, progress),
      Lanes.channel(emitter, 1, hue, progress),
    );
    store<v128>(STAGING, v128.or(v128.or(redGreen, Lanes.channel(emitter, 2, hue, progress)), opacity), 96);

    for (; living; living &= living - 1) {
      const lane = STAGING + ctz(living) * 4;
      const to = commands + count++ * command.COMMAND_SIZE;
      store<f32>(to, load<f32>(lane), command.COMMAND_A);
      store<f32>(to, load<f32>(lane, 16), command.COMMAND_B);
      store<f32>(to, load<f32>(lane, 32), command.COMMAND_C);
      store<f32>(to, load<f32>(lane, 48), command.COMMAND_D);
      store<f32>(to, load<f32>(lane, 64), command.COMMAND_TX);
      store<f32>(to, load<f32>(lane, 80), command.COMMAND_TY);
      store<u32>(to, load<u32>(lane, 96), command.COMMAND_COLOR);
      store<usize>(to, image, command.COMMAND_IMAGE);
    }
  }

  if (!commands) {
    store<f32>(emitter, Lanes.least(left), block.BOUNDS);
    store<f32>(emitter, Lanes.least(bottom), block.BOUNDS + 4);
    store<f32>(emitter, -Lanes.least(right), block.BOUNDS + 8);
    store<f32>(emitter, -Lanes.least(top), block.BOUNDS + 12);
    store<i32>(emitter, oldest + firstAlive, block.OLDEST);
    store<i32>(emitter, span - firstAlive, block.SPAN);
  }
  return count;
}
