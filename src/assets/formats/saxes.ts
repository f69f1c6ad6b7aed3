// The package is CommonJS, whose named exports only a static import finds alike in every bundler.
export { SaxesParser } from 'saxes';
