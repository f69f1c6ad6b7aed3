export const FOREST = { r: 21, g: 48, b: 31 };
export const GROUND = { r: 37, g: 82, b: 55 };
export const PAPER = { r: 246, g: 239, b: 221 };
export const LIME = { r: 195, g: 219, b: 143 };
export const GOLD = { r: 240, g: 186, b: 80 };
export const EMBER = { r: 255, g: 110, b: 70 };
export const TEAL = { r: 111, g: 211, b: 203 };
