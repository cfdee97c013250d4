/** @import { Catalogue } from "../types.js" */
import { showOffline } from "./notices.js";

/** Ask the server. Any failure is an Error whose message can be shown. @param {string} path @param {object} [body] */
export async function request(path, body) {
  const sending = { method: "POST", body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(path, body ? sending : {}).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  throw new Error(refusal?.message ?? "The server cannot be reached. Check that it is running, and try again");
}

/** The presets, house rules and levels, asked for until the server answers. @returns {Promise<Catalogue>} */
export async function loadCatalogue() {
  for (;;) {
    try {
      const catalogue = await (await request("/api/catalogue")).json();
      showOffline(false);
      return catalogue;
    } catch {
      showOffline(true);
      await new Promise((resolve) => setTimeout(resolve, 1500));
    }
  }
}
