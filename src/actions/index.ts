// This folder's public names.
export type { Action } from './action.js';
export { animate } from './animate.js';
export { blink, fadeBy, fadeIn, fadeOut, fadeTo, tintBy, tintTo } from './appearance.js';
export type { Easing } from './curve.js';
export * from './easings.js';
export { follow } from './follow.js';
export { callFunc, hide, removeSelf, show } from './instant.js';
export { bezierBy, bezierTo, jumpBy, jumpTo, moveBy, moveTo, type BezierPoints } from './move.js';
export { repeat, repeatForever, speed } from './repeat.js';
export { sequence, spawn } from './sequence.js';
export { rotateBy, rotateTo, scaleBy, scaleTo } from './transform.js';
export { delayTime, tween } from './tween.js';
