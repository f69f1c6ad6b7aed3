// The two things that the core asks of its host. Neither runs user code.

/** Memory grew, so the host's views of it are detached. */
export declare function memoryGrew(): void;

/** Throws, unwinding the core. Every operation therefore allocates before it changes anything. */
export declare function outOfMemory(): void;
