// The caller's token. It lasts as long as the tab, unless they ask for longer.

import { element, find } from "./dom.js";

// Services under different subpaths share an origin, and so its storage.
const KEY = `phaseline token ${location.pathname}`;
const dialog = find("token-dialog", HTMLDialogElement);
const input = find("token", HTMLInputElement);
const forget = element("forget-token");

/** @type {Promise<void> | undefined} */
let asking;

export const currentToken = () => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);

function clear() {
  sessionStorage.removeItem(KEY);
  localStorage.removeItem(KEY);
}

/**
 * All callers wait for one dialog, which stays until a token is entered.
 * @param {string} complaint
 * @returns {Promise<void>}
 */
export function askForToken(complaint) {
  asking ??= new Promise((resolve) => {
    clear();
    input.value = "";
    element("token-error").textContent = complaint;
    dialog.onclose = () => dialog.showModal();
    dialog.onsubmit = () => {
      const storage = find("remember", HTMLInputElement).checked ? localStorage : sessionStorage;
      storage.setItem(KEY, input.value.trim());
      dialog.onclose = () => {
        asking = undefined;
        forget.hidden = false;
        resolve();
      };
    };
    dialog.showModal();
  });
  return asking;
}

forget.hidden = !currentToken();
forget.onclick = () => {
  clear();
  location.reload();
};
