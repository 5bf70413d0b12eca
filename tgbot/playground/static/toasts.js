// A notice for one person, which fades.

import { byId } from "./dom.js";

const MILLISECONDS = { least: 2500, perCharacter: 40 };

let fading;

export function hideToast() {
  clearTimeout(fading);
  byId("toast").hidden = true;
}

export function toast(text) {
  hideToast();
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  fading = setTimeout(hideToast, MILLISECONDS.least + MILLISECONDS.perCharacter * text.length);
}
