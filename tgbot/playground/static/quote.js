// The message that is being answered, in two lines.

import { element } from "./dom.js";

export function quote(message) {
  const gist = message.text ?? message.caption ?? message.document?.file_name ?? "🖼";
  return element("span", { className: "quote" }, element("b", {}, message.from.first_name), element("span", {}, gist));
}
