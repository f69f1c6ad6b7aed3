// What this module asks of the core, whose memory it shares.

/** Not zeroed, and aligned to 64 bytes. It may throw, so allocate before changing anything. */
export declare function allocate(bytes: usize): usize;
export declare function release(block: usize, bytes: usize): void;
