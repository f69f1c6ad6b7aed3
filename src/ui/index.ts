// This folder's public names.
export type { ButtonState } from './button-face.js';
export { Button, type ButtonOptions } from './button.js';
