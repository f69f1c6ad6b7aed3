// This folder's public names.
export type { ButtonState } from './button-face.js';
export { Button, type ButtonOptions } from './button.js';
export { Dialog, type DialogOptions } from './dialog.js';
export { getFocus, setAccessible, setFocus, setFocusRing, type AccessibleOptions } from './focus.js';
export { Layout, type LayoutOptions } from './layout.js';
export { ProgressBar, ProgressDial, type ProgressOptions } from './progress.js';
export { ScrollView, type ScrollViewOptions } from './scroll-view.js';
export type { Face } from './skin.js';
export { Slider, type SliderOptions } from './slider.js';
export { TextField, type TextFieldOptions } from './text-field.js';
export { Toggle, type ToggleOptions } from './toggle.js';
