import { Layout, Slider, TextField, Toggle, type Dialog } from 'zelkova2d';
import type { Village } from '../village.js';
import { panel, TARGET, text } from './look.js';

const CONTROL_WIDTH = 260;

export interface Settings {
  name: string;
  isNight: boolean;
}

/** Changes the settings, and the village with them, as the player goes. */
export function settingsPanel(settings: Settings, { camera, night, zoomRange }: Village): Dialog {
  const name = new TextField({
    accessibleName: 'Name',
    text: settings.name,
    placeholder: 'Traveller',
    maxLength: 16,
    width: CONTROL_WIDTH,
    height: TARGET,
    onChange: (typed) => (settings.name = typed),
  });
  const zoom = new Slider({
    accessibleName: 'Zoom',
    ...zoomRange,
    step: 0.25,
    value: camera.zoom,
    width: CONTROL_WIDTH,
    height: TARGET,
    onChange: (value) => (camera.zoom = value),
  });
  const dark = new Toggle({
    accessibleName: 'Night',
    checked: settings.isNight,
    width: 92,
    height: TARGET,
    onChange: (checked) => night.fade((settings.isNight = checked)),
  });
  const children = [text('Name'), name, text('Zoom'), zoom, text('Night'), dark];
  return panel('Settings', [new Layout({ columns: 2, gap: 20, padding: 8, align: 'start', children })]);
}
