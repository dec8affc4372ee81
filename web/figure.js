// A picture that the service draws of a tool's result.

import { call } from "./api.js";
import { make } from "./dom.js";

/**
 * An `img` cannot send a token, so the picture is fetched here.
 * @param {string} result Its path.
 * @param {string} name
 * @param {string} caption
 * @param {AbortSignal} signal
 */
export async function figure(result, name, caption, signal) {
  const response = await call(`${result}?format=png&fields=${name}`, { signal });
  const src = URL.createObjectURL(await response.blob());
  signal.addEventListener("abort", () => URL.revokeObjectURL(src));
  const image = make("img", { src, alt: caption });
  await image.decode();
  // Enlarged, each entry is a sharp square. Shrunk that way, a mask would turn to moiré.
  image.classList.toggle("coarse", image.naturalWidth <= 128);
  const save = make("a", { href: src, download: `${name}.png`, ariaLabel: `Download ${name}.png` }, "PNG");
  return make("figure", {}, image, make("figcaption", {}, `${caption} · `, save));
}
