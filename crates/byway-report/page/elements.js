// Makes elements. Users' text only ever enters the page as a text node.

export const byId = (id) => document.getElementById(id);

export const capitalised = (words) => words[0].toUpperCase() + words.slice(1);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
