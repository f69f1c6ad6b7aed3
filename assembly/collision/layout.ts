// What the colliders' module and its host both read from the core's memory. Offsets are in bytes.

// A body: a node's shape in one set. A set's bodies are an array, in the order in which results come.
export const BODY_SIZE = 64;
/** The node's address, or 0 once it has left. */
export const BODY_NODE = 0;
export const BODY_KIND = 4;
/** Two f64s: a circle's radius twice, or half a box's width and height. */
export const BODY_REACH = 16;
/** Two f64s: from the middle of the content box to that of the shape. */
export const BODY_OFFSET = 32;
/** Two f64s: how far `separate` has pushed it so far. */
export const BODY_PUSH = 48;

// The bits of a body's kind. With none, it is a box of a given size.
export const CIRCLE = 1;
export const CONTENT_BOX = 2;
export const OFF_CENTRE = 4;
/** Its parent is not the space. */
export const NESTED = 8;

// The f64s of the exchange, by index, which carry fractions in and out of a query.
/** A point, the corner of a box, or where a cast starts. */
export const FROM = 0;
/** The opposite corner, or where a cast ends. */
export const TO = 2;
/** Of a circle, of what is cast, or within which to find the nearest. */
export const RADIUS = 4;
/** How far a cast went, where it then was, and the normal there. */
export const DISTANCE = 5;
export const CONTACT = 6;
export const NORMAL = 8;
/** Counts groups of boxes looked at, pairs of shapes compared, and bodies placed or sorted. */
export const WORK = 10;
export const EXCHANGE_LENGTH = 11;

// A result: two bodies' indices. A query that finds single bodies gives only the first.
export const RESULT_SIZE = 8;
export const RESULT_FIRST = 4;
export const RESULT_SECOND = 0;

/** A search for pairs stops soon after it has found more than this, as a pile has them by the square of its nodes. */
export const MOST_PAIRS = 2_000_000;

// A result of `separate`: a body's index, and its node's new position as two f64s.
export const MOVE_SIZE = 24;
export const MOVE_POSITION = 8;
