// The one definition of everything that the core and the host both read from memory. Offsets are in bytes.
// It has to stay valid in both AssemblyScript and TypeScript.

export const NODE_LIMIT = 4194304;

// Shared counters: i32s at fixed addresses, below the core's static data.
export const FRAME_NUMBER = 20;
export const LIVE_NODES = 24;
export const SLOT_CAPACITY = 28;
export const VISITED = 32;
export const SORTED = 36;
export const CULLED = 40;
export const DRAWN = 44;
/** The address and the size in bytes of the records that the last walk produced. */
export const RECORDS = 48;
export const RECORDS_SIZE = 52;
/** How many more nodes the last walk could have put to sleep. At 0, some may be waiting for the next frame. */
export const SLEEPS_LEFT = 56;
/** The host sets it to 1 for a walk that is not a frame's first of its nodes. That walk leaves their sleep alone. */
export const LOOKS_ONLY = 60;
/** Six f64s, where matrix queries answer. */
export const MATRIX_RESULT = 64;
/** Four f64s, where a query for bounds answers: left, bottom, right and top. */
export const BOX_RESULT = 112;

// A node: three cache lines, of which a frame reads the first one or two.
export const NODE_SIZE = 192;
export const FLAGS = 0;
/** The slot's number, which indexes the host's tables. */
export const ID = 4;
/** Red in the low byte, opacity in the high one. */
export const COLOR = 8;
/** Identifies what the node paints, so that equal draw records mean equal pixels. */
export const STAMP = 12;
/** The address of its place. */
export const PLACE = 16;
// Sorting a crowd reads and writes only these three, which lie in the line that drawing it reads next.
export const LOCAL_Z = 20;
export const ARRIVAL = 24;
/** The index in the parent's list. For a detached node, the frame in which it was detached. */
export const POSITION = 28;
export const SCALE_X = 32;
export const SCALE_Y = 40;
export const WIDTH = 48;
export const HEIGHT = 56;
export const ANCHOR_X = 64;
export const ANCHOR_Y = 72;
export const ROTATION_X = 80;
export const ROTATION_Y = 88;
/** The address of the run of records that it keeps for its children, or 0. */
export const RUN = 96;
export const CHILDREN = 104;
export const PARENT = 108;
export const NEXT = 116;
export const PREVIOUS = 120;
export const CHAIN = 124;
export const BOUNDS = 128;
export const GLOBAL_Z = 160;
export const TAG = 168;
export const NAME_HASH = 172;
export const EXTRAS = 176;
/** Red in the low byte, the amount in the high one. */
export const FLASH = 180;
/** An f64: what the `opacity` property has beyond the whole number in COLOR. */
export const OPACITY_FRACTION = 184;

// A node's place: all that a move reads or writes. Places lie close together, so moving a crowd touches no row.
export const PLACE_SIZE = 24;
export const PLACE_X = 0;
export const PLACE_Y = 8;
/** 1 while a move has nothing to tell the row, as the node is TOUCHED already and is not NORMALIZED. */
export const PLACE_MOVING = 16;
/** The address of the node's mark, a byte in its parent's run, or 0 if it is not in one. */
export const PLACE_MARK = 20;

// Bits of a mark.
export const MOVED = 1 << 0;
/** In anything but its position. */
export const CHANGED = 1 << 7;

export const NO_TAG = -1;
export const NO_NAME = 0;

// A node's extras: values that few nodes use, allocated on demand and zeroed.
export const EXTRAS_SIZE = 192;
export const SKEW_X = 0;
export const SKEW_Y = 8;
export const NORMALIZED_X = 16;
export const NORMALIZED_Y = 24;
export const ADDITIONAL = 32;
/** Left, bottom, right and top of what the node paints, where that is not its content box. */
export const INK = 80;
/** Left, bottom, right and top of its hit area. */
export const HIT_BOUNDS = 112;
export const FLASH_AMOUNT = 144;
/** A u16 of the flags below. But for OUTSET, the bytes after it are the core's own: see memory/extras.ts. */
export const RARE_FLAGS = 152;
export const JOINS_Y_SORT = 1 << 0;
export const HAS_HIT_BOUNDS = 1 << 1;
/** Painting a part of its content, such as text, may cost as much as painting all of it. */
export const COSTLY_TO_CUT = 1 << 2;
/** An arrival number was set by hand, so two of its children may have equal keys. */
export const MAY_TIE = 1 << 3;
/** Its `cached` property is true. Filters set CACHES too. */
export const ASKS_TO_CACHE = 1 << 4;
/** An f32: how far its filters reach beyond its subtree, on every side. */
export const OUTSET = 160;

// Flags that the user's calls set.
export const HIDDEN = 1 << 0;
export const IGNORES_ANCHOR = 1 << 1;
export const CASCADES_COLOR = 1 << 2;
export const CASCADES_OPACITY = 1 << 3;
export const SORTING_GROUP = 1 << 4;
export const Y_SORT = 1 << 5;
export const FLIPPED_X = 1 << 6;
export const FLIPPED_Y = 1 << 7;
export const HAS_GLOBAL_Z = 1 << 8;
export const HAS_ADDITIONAL = 1 << 9;
export const HAS_SKEW = 1 << 10;
export const HAS_INK = 1 << 11;
export const NORMALIZED = 1 << 12;
export const PAINTS = 1 << 13;
/** While it enters, a new child does not yet inherit its parent's colour. */
export const CASCADE_PENDING = 1 << 14;
/** With PAINTS: by a callback, not a picture. */
export const PAINTS_CUSTOM = 1 << 15;
/** The host has given it a clip or a batch, so its subtree lies between a push and a pop record. */
export const CLIPS = 1 << 16;
export const BLEND_SHIFT = 25;
export const BLEND_BITS = 7 << BLEND_SHIFT;
/** What it paints, or clips to, has curved or slanted edges even when upright. */
export const CURVED = 1 << 31;
export const ISOLATES = 1 << 28;
export const CACHES = 1 << 29;
/** The amount in FLASH is above 0. */
export const FLASHES = 1 << 30;
/** With either, its subtree is drawn as one picture. */
export const ONE_PICTURE = ISOLATES | CACHES;
/** With any of these, its subtree sorts as one item. */
export const ANY_GROUP = SORTING_GROUP | CLIPS | ONE_PICTURE;

// Flags about a node's child list.
/** Stored order may differ from (local z, arrival) order. */
export const DISORDERED = 1 << 17;
export const HAS_NORMALIZED_CHILD = 1 << 19;
export const NEEDS_LAYOUT = 1 << 20;

// Flags that only describe caches.
/** The host's snapshot of the children is current. */
export const SNAPSHOT_VALID = 1 << 21;
/** Changed since a frame last found it out of view. A touched node is never asleep. */
export const TOUCHED = 1 << 22;
/** Its bounds are current, so walks can skip its subtree. */
export const ASLEEP = 1 << 23;
/** Woken by a change: it stays awake for as long as it keeps changing. */
export const RESTLESS = 1 << 24;
/** A frame found it childless, unrotated and anchored at its centre, so later ones need only its first cache line. */
export const CENTRED_LEAF = 1 << 18;
export const CACHE_FLAGS = SNAPSHOT_VALID | TOUCHED | ASLEEP | RESTLESS | CENTRED_LEAF;

// A child list: a header, then the children's addresses, with 0 for a hole.
export const LIST_LENGTH = 0;
export const LIST_COUNT = 4;
export const LIST_ITEMS = 60;

// A draw record. Its f32 matrix takes the unit square, measured down from the picture's top left, to device pixels.
export const RECORD_SIZE = 48;
export const RECORD_A = 0;
export const RECORD_B = 4;
export const RECORD_C = 8;
export const RECORD_D = 12;
export const RECORD_TX = 16;
export const RECORD_TY = 20;
/**
 * Only in a record with an op: its box in pixels, as the i16s -left, -top, right and bottom.
 * A push and its pop have the box around every pixel that the records between them can touch.
 */
export const RECORD_BOX = 24;
/** Only in a sprite's record that is FLASHED: the node's FLASH. */
export const RECORD_FLASH = 24;
/** All that decides the canvas's state, so that one comparison finds a change. */
export const RECORD_STATE = 32;
export const RECORD_ID = 36;
export const RECORD_COLOR = 40;
export const RECORD_STAMP = 44;

// Bits of a record's state. The low four follow the matrix's a, b, c and d.
export const MIRRORED_X = 0b0001;
/** In a record with an op, a CURVED node counts as turned. */
export const TURNED = 0b0110;
export const MIRRORED_Y = 0b1000;
export const TINTED = 1 << 4;
// Records with an op have the node's own matrix, with y up, in place of the unit square's.
export const OP_CUSTOM = 1 << 5;
export const OP_PUSH_CLIP = 1 << 6;
export const OP_POP_CLIP = 1 << 7;
export const STATE_BLEND_SHIFT = 8;
/** A sprite whose picture reaches outside its box. It is the same bit as HAS_INK. */
export const OVERFLOWS = 1 << 11;
/** One record for a cached node's whole subtree. Its stamp changes when the picture may have. */
export const OP_CACHED = 1 << 12;
export const ANY_OP = OP_CUSTOM | OP_PUSH_CLIP | OP_POP_CLIP | OP_CACHED;
/** In a push or pop: what lies between them is one picture, with this state's opacity, blend and flash. */
export const ISOLATED = 1 << 13;
/** In a push or pop: the node has a clip or a batch. */
export const CLIPPED = 1 << 14;
/** A record with an op has no room for the flash, so read that from the node. */
export const FLASHED = 1 << 15;
/** Seven bits that count changes of flash, so that such a record differs from the last. */
export const STATE_FLASH_SHIFT = 16;
/** The node is COSTLY_TO_CUT, so no more than one patch may paint it. */
export const PAINTED_ONCE = 1 << 23;
export const OPACITY_BITS = 0xff << 24;

/**
 * In a record with no op: it stands for the members from RECORD_FIRST to RECORD_END of the run that the node keeps.
 * Its matrix is the node's own, from the run's origin, and its stamp is the run's version.
 */
export const STRETCH = 1 << 13;
export const RECORD_FIRST = 24;
export const RECORD_END = 28;

// A kept run: see tree/kept-run.ts. Its records are in the parent's space, each with its corner measured from its
// node's position. An empty one has a state of 0.
export const RUN_ORIGIN = 0;
export const RUN_COUNT = 16;
export const RUN_CAPACITY = 20;
export const RUN_RECORDS = 24;
/** The address of each member's place. */
export const RUN_PLACES = 28;
/** Two i32s for each block of members: the run's version when a position in it last changed, and when a record did. */
export const RUN_VERSIONS = 32;
export const RUN_BUILT_AT = 36;
export const RUN_BLOCK = 256;
export const BLOCK_MOVED = 0;
export const BLOCK_CHANGED = 4;
/** Only in a kept record: the node's address. */
export const KEPT_NODE = 28;

// A patch of a partial redraw: the i32s left, top, right and bottom, the size in bytes of its records, then those.
export const PATCH_SIZE = 16;
export const PATCH_HEADER_SIZE = 32;

// What building a frame found.
export const FRAME_UNCHANGED = 0;
/** The published records are patches. */
export const FRAME_PATCHED = 1;
export const FRAME_WHOLE = 2;

// A query's record: the node's id, a clip op or 0, and for a hit test the point in the node's space, as f32s.
export const QUERY_RECORD_SIZE = 16;
export const QUERY_OP = 4;
export const QUERY_X = 8;
export const QUERY_Y = 12;
