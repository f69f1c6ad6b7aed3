// Makes and updates elements. Strings only ever become text nodes or attribute values, never markup.

type Attributes = Record<string, string>;

function fill<E extends Element>(made: E, attributes: Attributes, children: (Element | string)[]): E {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Element | string)[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Element[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const made = html('button', { type: 'button' }, label);
  made.addEventListener('click', onClick);
  return made;
}

/** Leaves equal text alone, which spares a layout and keeps the user's selection. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Null removes the attribute. */
export function setAttribute(target: Element, name: string, value: string | number | boolean | null): void {
  if (value === null) target.removeAttribute(name);
  else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
}

/** An element whose content is out of reach of the page's styles. A constructed sheet passes a strict CSP. */
export function shadowHost(tag: string, css: string, ...children: Element[]): HTMLElement {
  const host = document.createElement(tag);
  const root = host.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet];
  root.append(...children);
  return host;
}
