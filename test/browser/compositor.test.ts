import { compositorCases } from '../support/compositor-cases';

compositorCases((width, height) => Object.assign(document.createElement('canvas'), { width, height }));
