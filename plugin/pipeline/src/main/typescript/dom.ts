// All elements are created here. A string child always becomes a text node, so data is never parsed as markup.

export type Child = Node | string | null | undefined | false | Child[]
type Attributes = Record<string, string | number | null | undefined | false>

export function h<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes: Attributes, ...children: Child[]) {
  return populateElement(document.createElement(tag), attributes, children)
}

export function svg<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes: Attributes, ...children: Child[]) {
  return populateElement(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children)
}

/** Replaces an element's children. */
export function setChildren(parent: Element, ...children: Child[]) {
  parent.replaceChildren()
  appendChildren(parent, children)
}

export function appendChildren(parent: Element, child: Child) {
  if (Array.isArray(child)) for (const item of child) appendChildren(parent, item)
  else if (child) parent.append(child)
}

function populateElement<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'string' || typeof value === 'number') element.setAttribute(name, String(value))
  }
  appendChildren(element, children)
  return element
}
