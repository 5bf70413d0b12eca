// A message's text and entities as DOM nodes. Offsets are in UTF-16 units, as JavaScript's are.

import { element } from "./dom.js";
import { follow, sendCommand } from "./links.js";

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
};

function link(title, go) {
  const onclick = (event) => {
    event.preventDefault();
    go();
  };
  return element("a", { href: "#", title, onclick });
}

function folded(tag, className) {
  const node = element(tag, { className });
  node.onclick = () => node.classList.toggle("open");
  return node;
}

function wrapper(entity, covered) {
  switch (entity.type) {
    case "bot_command":
      return link("", () => sendCommand(covered));
    case "text_link":
      return link(entity.url, () => follow(entity.url));
    case "text_mention":
      return element("span", { className: "mention", title: entity.user.first_name });
    case "spoiler":
      return folded("span", "spoiler");
    case "expandable_blockquote":
      return folded("blockquote", "expandable");
    default:
      return element(TAGS[entity.type] ?? "span", {});
  }
}

// Entities come sorted by start, the longer first, so each is followed by those inside it.
export function formatted(text, entities = []) {
  const waiting = [...entities];

  function stretch(from, to) {
    const nodes = [];
    while (waiting.length && waiting[0].offset < to) {
      const entity = waiting.shift();
      const end = Math.min(entity.offset + entity.length, to);
      const node = wrapper(entity, text.slice(entity.offset, entity.offset + entity.length));
      node.append(...stretch(entity.offset, end));
      nodes.push(text.slice(from, entity.offset), node);
      from = end;
    }
    return [...nodes, text.slice(from, to)];
  }

  return stretch(0, text.length);
}
