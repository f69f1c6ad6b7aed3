/** What went wrong. Codes are stable; messages may be reworded. */
export type ErrorCode =
  | 'ABORTED'
  | 'CYCLE'
  | 'DESTROYED'
  | 'DISPOSED'
  | 'HAS_PARENT'
  | 'INVALID_ARGUMENT'
  | 'INVALID_FILE'
  | 'INVALID_NAME'
  | 'INVALID_NUMBER'
  | 'INVALID_PATTERN'
  | 'INVALID_SHADER'
  | 'INVALID_TAG'
  | 'INVALID_Z_ORDER'
  | 'LOAD_FAILED'
  | 'NODE_LIMIT'
  | 'NOT_A_CHILD'
  | 'NOT_A_NODE'
  | 'NOT_REVERSIBLE'
  | 'OUT_OF_MEMORY'
  | 'REENTERED'
  | 'SINGULAR_TRANSFORM'
  | 'STAGE_ROOT'
  | 'TOO_DEEP'
  | 'UNREADABLE_IMAGE'
  | 'WASM_UNAVAILABLE'
  | 'WEBGL_FAILED';

/** Every error that the library throws. A call that throws one has changed nothing. */
export class ZelkovaError extends Error {
  /** Test this, not the message. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.name = 'ZelkovaError';
    this.code = code;
  }
}
