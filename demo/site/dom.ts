/** Finds an element that the page's own HTML promises, and throws if it is missing. */
export function find<T extends Element>(
  selector: string,
  type: new () => T,
  within: ParentNode = document,
): T {
  const element = within.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${type.name} matching "${selector}".`);
}

/** Copies the element inside a `<template>`. */
export function cloneTemplate(selector: string): HTMLElement {
  const { content } = find(selector, HTMLTemplateElement);
  return find('*', HTMLElement, document.importNode(content, true));
}

/** Sets the text of the element marked `data-text="name"`, for each name given. */
export function fillText(within: ParentNode, texts: Record<string, string | number>): void {
  for (const [name, text] of Object.entries(texts)) {
    find(`[data-text="${name}"]`, HTMLElement, within).textContent = String(text);
  }
}
