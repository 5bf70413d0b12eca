// Notices for one person: a toast that fades, or an alert that must be closed.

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

export function showAlert(text) {
  byId("alert-text").textContent = text;
  byId("alert").showModal();
}

byId("alert-close").onclick = () => byId("alert").close();
