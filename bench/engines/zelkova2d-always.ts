import type { Kit, Setup } from '../page/kit.js';
import start from './zelkova2d.js';

export default (setup: Setup): Kit => start(setup, { compositor: 'always' });
