// Building the page. Strings become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

// Rebuild only the children whose item has changed, so that focus, selection and a click under way survive.
const drawnFrom = new WeakMap();

export function reconcile(parent, items, draw) {
  const existing = new Map([...parent.children].map((node) => [drawnFrom.get(node), node]));
  const wanted = items.map((item) => {
    const key = JSON.stringify(item);
    const node = existing.get(key) ?? draw(item);
    existing.delete(key);
    drawnFrom.set(node, key);
    return node;
  });
  for (const stale of existing.values()) stale.remove();
  wanted.forEach((node, at) => {
    if (parent.children[at] !== node) parent.insertBefore(node, parent.children[at] ?? null);
  });
}
