import { createCanvas } from '@napi-rs/canvas';
import { defineParticleTests } from './particle-cases';

defineParticleTests(createCanvas);
